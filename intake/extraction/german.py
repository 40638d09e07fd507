"""German statements worth keeping."""

from .patterns import Profile, words

_ADVERB = words("""
    auch wirklich eigentlich sehr total echt jetzt inzwischen mittlerweile übrigens schon hauptsächlich nur ziemlich
    stark aktuell derzeit generell grundsätzlich leider
""")
_ADVERBS = rf"(?:{_ADVERB} ){{0,2}}"
_OFTEN = r"""(?:immer(?! noch| wieder)|nie(?:mals)?|meist(?:ens)?|normalerweise|gewöhnlich|oft|selten|täglich|regelmäßig
    | in der regel|gerne?
    | lieber|am liebsten|ungern|jede[ns]? (?:tag|morgen|abend|woche|monat|jahr|wochenende|\w+tag|mittwoch)|\w+tags
    | mittwochs|morgens|abends|am wochenende
    | \w+mal (?:pro|die|in der|im|am) (?:woche|monat|tag))"""
_DOES = r"""(?!habe|bekomme|kriege|erhalte|sehe|vergesse|möchte|hätte|würde|wüsste|wäre|\w*[^aeirst]te\b|hatte|sagte
    | denke|glaube|verstehe|warte|helfe|komme)\w+e"""
_KIN = words("""
    (?:ehe)?frau (?:ehe)?mann partner(?:in)? freund(?:in)? sohn söhne tochter töchter kind(?:er)? baby mutter vater mama
    papa eltern bruder brüder schwestern? geschwister oma opa enkel hunde? hündin katzen? kater chef(?:in)?
""")
_JOB = words("""
    entwickler lehrer ingenieur designer manager berater pfleger leiter techniker informatiker programmierer architekt
    wissenschaftler student doktorand journalist mechaniker elektriker tischler bäcker erzieher übersetzer fahrer
    verkäufer rentner veganer vegetarier diabetiker linkshänder fotograf therapeut administrator buchhalter
    freiberufler fan arzt ärzt anwalt anwält schwester koch köch hebamme
""")
_TRAIT = words(r"""
    allergisch \w*intolerant farbenblind vegan verheiratet geschieden ledig schwanger selbstständig im_ruhestand vater
    mutter
""")
_TRADE = rf"(?:\w*{_JOB}(?:in)?|{_TRAIT})"
_STATES = words(
    "wohne lebe bevorzuge liebe hasse mag nutze benutze verwende spreche studiere unterrichte besitze meide vermeide"
)
_THINGS = words(
    "projekt app anwendung backend frontend api dienst service webseite website team firma repo server infrastruktur"
)

GERMAN = Profile(
    letters="[a-z]",
    opener=words("""
        übrigens(?=[,:]|_ich|_mein|_wir) (?:nur_)?zur_info nebenbei (?:bitte_)?merke?_dir denk_dran ach(?:_ja)? und aber
        also ja nein hallo danke okay ehrlich_gesagt(?=,) noch_was
    """),
    personal=rf"""
        ich {_STATES} \S+|(?!wenn|ob|falls|warum|wie|was|wo|dann|da)(?:[\w-]+ ){{1,4}}{_STATES} ich|wir (?:wohnen|leben)
        | ich heiße|nenn mich
        | ich arbeite {_ADVERBS}(?:seit \w+ (?:\w+ )?)?(?:als|bei|beim|für|in|im|von zu hause|remote|teilzeit|vollzeit)
        | ich (?:esse|trinke|rauche|vertrage|fahre) {_ADVERBS}(?:kein\w*|nicht)
        | ich kann [\w ]{{2,40}} nicht (?:ausstehen|leiden)
        | ich (?:komme|stamme) {_ADVERBS}(?:ursprünglich )?aus|ich (?:spiele|lerne) (?!mit|nur|mal)\w+|ich fahre einen
        | ich programmiere|ich interessiere mich
        | ich bin {_ADVERBS}(?:k?eine? )?(?:[\w-]+[ -])?{_TRADE}|ich bin \d\d(?: jahre|(?=[.,!]|$))
        | ich bin seit \w+ (?:jahren )?{_TRADE}
        | (?:ich bin|wir sind|ich wurde|[\w ]{{2,20}} (?:bin ich|sind wir)) [^,]{{2,50}}(?:gezogen|geboren|aufgewachsen
          | umgestiegen)
        | (?:ich habe?|wir haben) (?:\w+ ){{0,3}}(?:{_KIN}|\w*allergie|\w*intoleranz|diabetes|asthma|adhs
          | migräne)(?=[.,!]|$| (?:und|namens|gegen|im|typ))
        | ich habe? [^,]{{2,30}}(?:geburtstag|studiert)|ich {_DOES} (?:[\w-]+ ){{0,5}}{_OFTEN}|{_OFTEN} {_DOES} ich
        | meine? (?:lieblings[\w-]+|liebste[rs]? \w+|name|geburtstag|zeitzone|muttersprache|beruf|hobbys?|schuhgröße
          | blutgruppe) (?:ist|sind)
        | (?:meine?|unsere?) (?:\w+ )?{_KIN} (?:\w+ )?(?:heiß(?:t|en)|wohn(?:t|en)|leb(?:t|en)|arbeitet|studiert|geht in
          | ist (?:\w+ jahre|\d+|{_TRADE}))
        | mir gefallen
        """,
    project=rf"""
        (?:wir haben|das team hat|ich habe) (?:uns |sich |mich )?[^,]{{0,60}}(?:beschlossen|entschieden|geeinigt
          | vereinbart|festgelegt)
        | wir (?:nutzen|benutzen|verwenden|setzen (?:\w+ )?auf|deployen|hosten|releasen|bleiben bei)
        | (?:im|für|bei|in) [\w ]{{2,25}} (?:nutzen|benutzen|verwenden) wir
        | (?:das|die|der|dieses|meine?|unsere?) {_THINGS} (?:nutzt|benutzt|verwendet|läuft (?:auf|mit|unter)|basiert auf
          | ist in \S+ geschrieben)
        """,
    passing=r"""
        dies\w*(?! (?:projekt|jahr))|dein\w*|dich|^(?:welche\w*|wann|wie|was|wo|wer|wen)|das ergebnis|vorschlag|entwurf
        | (?:das|es|so)(?=[.,!]|$| nicht| sehr| so)|hier|variante|option|die idee|oben|unten
        | ^das (?:mag|liebe|hasse|nutze)
        | (?:die|den|das) (?:erste|zweite|dritte|letzte|andere)n?(?=[.,!]|$| version)|wie du
        | heute|(?<!jeden )(?<!am )morgen|gestern|gerade|vorerst|erst ?mal|falls|vielleicht|wahrscheinlich|würde|wäre
        | sollten?|scherz
        | fehler\w*|fehl|stürzt|funktioniert nicht|kaputt
        """,
    request=r"""(?:(?:also|deshalb|daher|und|aber) )?(?:bitte|(?:kannst|könntest|hast|kennst|weißt) du
          | (?:was|wie|wo|welche\w*|warum|gibt es)(?=.*[?])
        | gib|zeig|such|finde?|schlag|empfiehl|hilf|schreib|erstell|erklär|mach|nenn|ich (?:brauche|möchte))e?""",
    handed_over=r"""
        übersetze?|korrigiere?|formuliere?|stell dir vor|angenommen,|wie sagt man
        | (?:sagte?|schrieb|schreibt|geschrieben|gesagt|text|mail|nachricht|beispiel|folgende[ns]?):
        """,
    pasted=r"""^(?:du bist|sie sind) eine? (?!schatz|genie)\w+|deine aufgabe ist|agiere als|\nmit freundlichen grüßen
        | ^sehr geehrte\w*""",
)
