"""English, German and Dutch."""

from .profile import Profile

ENGLISH = Profile(
    code="en",
    script="LATIN",
    stemmer="english",
    lists=("frequency", "lemmas", "roots"),
    function_words="""
        a an the this that these those some any each every either neither both all another other such no none you your
        yours yourself yourselves he him his himself she her hers herself it its itself they them their theirs
        themselves someone somebody something anyone anybody anything everyone everybody everything nobody nothing
        somewhere anywhere what which who whom whose when where why how whatever whichever whoever whenever wherever
        whether am is are was were be been being do does did doing done have has had having will would shall should can
        cannot could may might must ought ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't
        mustn't needn't shan't shouldn't wasn't weren't won't wouldn't let's arent cant couldnt didnt doesnt dont hasnt
        havent isnt shouldnt wasnt wont wouldnt whats wheres whos hows thats theres youre gonna about above across after
        against along among around as at before behind below beneath beside besides between beyond by despite down
        during except for from in into of off on onto out over per since than through throughout till to toward towards
        under until up upon versus via vs with within without and or but nor so yet if unless because although though
        while whereas however therefore thus then there here not also too very just only even ever again already still
        else quite rather really much many more most please etc e.g i.e
    """,
    self_words="i me my mine myself we us our ours ourselves im ive",
    namesakes="A AM IT May US WHO Will",
    small_talk="""
        hi, hello, hey, heya, hiya, howdy, yo, greetings, good morning, good afternoon, good evening, good day,
        good night, goodnight, morning, evening, how are you, how are you doing, how are you today, how are things,
        how is it going, how's it going, hows it going, how have you been, how was your day, what's up, whats up, sup,
        are you there, you there, nice to meet you, long time no see, thanks, thank you, thx, ty, cheers, thanks a lot,
        thanks a bunch, thanks a million, thanks for your help, thanks for the help, appreciated, appreciate it,
        i appreciate it, ok, okay, k, kk, alright, all right, right, sure, sure thing, yes, yeah, yep, yup, no, nope,
        nah, fine, good, great, nice, cool, perfect, awesome, excellent, brilliant, lovely, wonderful, amazing, helpful,
        exactly, indeed, agreed, understood, noted, got it, gotcha, i see, makes sense, sounds good, sounds great,
        sounds fine, looks good, looks great, that works, that helps, fair enough, will do, of course, well done,
        good job, nice work, great work, nice one, go ahead, go on, carry on, keep going, continue, proceed, never mind,
        nevermind, no problem, no worries, you're welcome, sorry, my bad, oops, oh, ah, hm, hmm, um, wow, lol, haha,
        hahaha, bye, goodbye, see you, see ya, see you later, see you soon, see you tomorrow, talk soon, talk later,
        talk to you later, take care, have a good day, have a nice day, have a great day, have a good one, that's all,
        for now, for today, i'm back, i'm fine, i'm good, one moment, one sec, hold on, brb
    """,
)

GERMAN = Profile(
    code="de",
    script="LATIN",
    stemmer="german",
    lower=str.casefold,  # ß as ss, as the lists have it.
    lists=("frequency", "lemmas", "parts"),
    function_words="""
        der die das den dem des ein eine einen einem einer eines kein keine keinen keinem keiner keines dieser diese
        dieses diesen diesem dies jener jene jenes jeder jede jedes jeden jedem alle allen aller alles einige manche
        solche andere anderen beide du dich dir dein deine deinen deinem deiner deines er ihn ihm sein seine seinen
        seinem seiner seines sie ihr ihre ihren ihrem ihrer ihres ihnen es euch euer eure euren sich man selbst jemand
        niemand etwas nichts deren dessen denen was wer wen wem wessen wo wohin woher wann warum wieso weshalb wie
        wieviel welche welcher welches welchen welchem womit wofür worauf woran worüber wovon wodurch worin wozu wobei
        bin bist ist sind seid war warst waren wäre wären sei gewesen haben habe hab hast hat habt hatte hatten hätte
        hätten gehabt werden werde wirst wird werdet wurde wurden würde würden worden geworden können kann kannst könnt
        konnte konnten könnte könnten müssen muss musst musste mussten sollen soll sollst sollte sollten wollen will
        willst wollte dürfen darf durfte möchte ab an am ans auf aus außer bei beim bis durch für gegen hinter in im ins
        mit nach neben ohne seit über um unter von vom vor während wegen zu zum zur zwischen und oder aber sondern denn
        doch dass daß ob weil wenn falls als obwohl damit sowie also da dann dort hier dabei dafür daher darauf daran
        darüber davon dazu nicht nein ja auch nur noch schon sehr so mal eigentlich wieder viel viele vielen mehr bitte
    """,
    self_words="""
        ich mich mir mein meine meinen meinem meiner meines wir uns unser unsere unseren unserem unserer unseres
    """,
    small_talk="""
        hallo, moin, servus, grüß dich, grüß gott, guten morgen, guten tag, guten abend, gute nacht, wie geht's,
        wie gehts, wie geht es dir, wie geht es ihnen, wie geht's dir, danke, dankeschön, danke schön, vielen dank,
        besten dank, bitte, gern geschehen, ja, nein, gut, super, prima, toll, perfekt, genau, klar, alles klar,
        verstanden, in ordnung, passt, klingt gut, weiter, mach weiter, kein problem, entschuldigung, tschüss, tschüs,
        auf wiedersehen, bis später, bis bald, bis morgen, bis dann, schönen tag
    """,
)

DUTCH = Profile(
    code="nl",
    script="LATIN",
    stemmer="dutch",
    lists=("frequency", "lemmas", "parts"),
    function_words="""
        de het een deze dit die dat elk elke ieder iedere alle alles sommige geen ander andere beide jij je jou jouw u
        uw hij hem zijn zij ze haar jullie hen hun zich zichzelf zelf men iemand niemand iets niets wat wie waar wanneer
        waarom hoe hoeveel welk welke waarmee waarin waarop waarvan waarvoor ben bent is was waren geweest hebben heb
        hebt heeft had hadden gehad worden word wordt werd werden geworden zullen zal zult zou zouden kunnen kan kun
        kunt kon konden moeten moet moest moesten mogen mag willen wil wilt aan achter bij door in met na naar naast om
        onder op over per sinds te tegen tijdens tot tussen uit van vanaf via voor zonder en of maar want dus als omdat
        hoewel terwijl toen dan er hier daar niet nee ja ook nog al wel toch zeer erg zo veel meer even eens alsjeblieft
    """,
    self_words="ik me mij mijn m'n mezelf we wij ons onze",
    small_talk="""
        hallo, hoi, goedemorgen, goedemiddag, goedenavond, goedendag, goedenacht, welterusten, hoe gaat het,
        hoe gaat het met je, alles goed, bedankt, dank je, dank u, dankjewel, dankuwel, graag gedaan, ja, nee, oké,
        goed, prima, mooi, duidelijk, begrepen, klopt, ga door, ga verder, geen probleem, doei, tot ziens, tot later,
        tot straks, tot morgen, fijne dag
    """,
)
