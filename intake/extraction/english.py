"""English statements worth keeping."""

from .patterns import Profile, words

_ADVERB = words("""
    really also actually generally mostly mainly usually normally typically always still just absolutely definitely
    personally much strongly currently now recently finally totally honestly kinda kind_of quite only do all both
    primarily exclusively rather very pretty severely mildly slightly highly a_bit officially originally already
""")
_ADVERBS = rf"(?:{_ADVERB} ){{0,3}}"
_I = rf"(?:i|we|my \w+ and i) {_ADVERBS}"
_I_AM = rf"(?:i'm|im|i {_ADVERBS}am|we're|we are) {_ADVERBS}"
_I_HAVE = rf"(?:i've|ive|i have|we've|we have) {_ADVERBS}"
_NOT = words("don't dont do_not can't cant cannot no_longer")
_NUMBER = words(r"\d+ one two three four five six seven eight nine ten twelve twenty twin several many a_few")
_DAYS = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun|week)day|weekend|morning|evening|night|afternoon|summer|winter)"
_OFTEN = rf"""(?:(?:every|each|most) (?:other |single )?(?:day|week|month|year|{_DAYS})s?|{_DAYS}s|daily|weekly|monthly
    | (?:once|twice|\w+ (?:times|days)) (?:a|per) (?:day|week|month|year))"""
_KIN = words("""
    wife husband partner spouse girlfriend boyfriend fianc[eé]e? sons? daughters? kids? child children baby toddler
    twins mother mom mum father dad parents brothers? sisters? siblings?
    grand(?:ma|pa|mother|father|sons?|daughters?|kids|parents) aunt uncle cousins? nieces? nephews?
    (?:mother|father|sister|brother)-in-law best_friend roommate flatmate boss manager dogs? cats? pupp(?:y|ies)
    kittens? rabbits? parrots? horses? hamsters? chickens pets? eldest youngest doctor dentist gp therapist landlord
    accountant
""")
_TRADE = words(r"""
    \w{3,}ist \w{3,}ian engineer developer dev programmer designer teacher professor lecturer tutor student nurse doctor
    surgeon vet lawyer attorney solicitor accountant architect manager director founder co-founder ceo cto owner
    consultant analyst researcher writer author editor translator photographer chef cook baker farmer driver pilot
    mechanic plumber carpenter paramedic firefighter officer freelancer contractor sysadmin admin administrator
    recruiter coach trainer worker assistant candidate postdoc intern lead marketer producer actor singer painter runner
    climber swimmer gamer veteran retiree midwife vegan parent mother father mom mum dad widow widower citizen resident
    speaker person owl introvert extrovert muslim catholic diabetic member sre pm
""")
_TRAIT = words(r"""
    allergic intolerant (?:lactose|gluten)[-_]intolerant (?:gluten|dairy)-free vegan vegetarian pescatarian diabetic
    co?eliac asthmatic dyslexic autistic deaf blind colou?r[-_]?blind hard_of_hearing (?:left|right)[-_]handed married
    engaged divorced widowed single retired pregnant self-employed unemployed sober teetotal bilingual fluent muslim
    jewish christian catholic hindu buddhist atheist american british canadian australian irish scottish dutch german
    french spanish italian polish indian chinese japanese brazilian mexican swedish ukrainian russian
    (?:afraid|scared|terrified)_of passionate_about obsessed_with fond_of keen_on
""")
_AILMENT = words(r"""
    diabetes asthma adhd autism dyslexia epilepsy arthritis migraines insomnia anxiety depression eczema ibs disease
    syndrome disorder allerg(?:y|ies) intolerance hypertension blood_pressure cholesterol hay_fever tinnitus apnea
    pacemaker bad_(?:knee|back|hip)
""")
_OWNED = words(r"""
    car bike bicycle motorbike motorcycle van truck house flat apartment cabin garden allotment boat degree phd master's
    mba licen[cs]e passport mortgage macbook thinkpad iphone nas homelab piano guitar retriever labrador terrier beagle
""")
_ATTRIBUTE = words("""
    name surname nickname birthday anniversary pronouns time_?zone hometown address job profession role title employer
    major (?:native|first)_language mother_tongue blood_(?:type|group) (?:shoe|shirt|dress|ring)_size height hobby
    hobbies diet (?:working|work|office)_hours commute email(?:_address)? phone_number username handle
""")
_GEAR = words(
    "car bike laptop computer desktop machine phone editor ide shell os browser distro keyboard camera bank gym"
)
_DAILY_VERB = words("""
    eat drink take cook drive cycle ride run swim walk work write read play watch listen wake get_up go sleep start
    finish use buy shop order book pay travel fly train code wear keep smoke commute meditate study teach volunteer
    visit do have
""")
_LIKES = words("prefer like love enjoy adore hate dislike detest loathe despise favou?r avoid")
_THINGS = words("""
    project app application repo repository codebase backend frontend api service site website stack team company
    product platform pipeline ci database db infrastructure infra server cluster monorepo production prod staging docs
    org
""")
_ASKING = words("""
    please pls (?:can|could|would|will|do|did|are)_you (?:can|could|should|do|am)_(?:i|we) is_(?:there|it|that)
    are_there what what's whats how which(?=.*[?]) where(?=.*[?]) when(?=.*[?]) why who(?=.*[?]) any(?=.*[?]) give show
    tell find make help suggest recommend write plan explain list add keep use don't avoid remind let's check create
    send book i_(?:need|want) i'd_like
""")

# What may stand before the subject: "in winter", "when I travel,", "I'm Tom and".
_SETTING = rf"""(?:
    (?:for|in|at|on|since|after|before|as an?|last|usually|normally|{_OFTEN})\b[\w' -]{{0,30}}?,? (?=i|we|my)
    | when (?!i (?:run|use|try|click|open))[\w' ]{{3,30}},[ ]
    | i'm \w+(?:,| and) )"""
_NO_TASTE = r"""
    (?:not )?to (?:ask|say|know|see|bother|admit|think)|how\b|what|where|my life|myself|you\b(?! to)
    | the \w+(?:[.,!]|$| but| and| of)"""
_TASTES = rf"""
    {_I}(?:{_NOT} {_ADVERBS})?{_LIKES} (?!{_NO_TASTE})\S+
    | {_I}{_NOT} {_ADVERBS}(?:stand|bear|care for)|{_I}swear by|i'd (?:much |always )?rather [^,]{{3,60}} than
    | (?:my|our) (?:all-time |least |absolute )?(?:favou?rite|fave?|preferred|go-to|usual) [\w' -]{{0,40}}(?:is|are|has)
    | [\w' -]{{2,40}} (?:is|are) my (?:favou?rite|go-to|main|native)|my preference is|{_I_HAVE}(?:loved|hated|preferred)
    | (?:please |you can |just )?call me (?!back|at|on|when|if|later|tomorrow|in|an?|crazy|after|before)\w+"""
_HABITS = rf"""
    (?:i|we) (?:\w+ly |almost )?(?:always|usually|normally|typically|generally|often|mostly|rarely|seldom|tend to)
        [ ](?!get (?!up)|got|see|seem|end up|forget|thought|wondered|wanted|knew|said|\w+[^e]ed\b)\w+ \S+
    | (?:i|we) (?:almost )?never (?:{_DAILY_VERB}|answer|schedule|commit|push|check|skip|want)
    | {_I}{_DAILY_VERB}\b[^,]{{0,60}} {_OFTEN}|{_I}(?:wake up|get up|go to bed) (?:at|around|early|late)
    | {_I}{_NOT} {_ADVERBS}(?:eat|drink|smoke|drive|tolerate|digest|swim|speak|use|own|wear|celebrate)
    | {_I}(?:use|play|wear|(?:code|program|develop|write) in|listen to|support (?!the|you)\w+)(?! the same| too)
    | {_I}(?:drive|collect|volunteer|commute|practi[sc]e)|{_I}run \w+ on (?:all )?(?:my|our)
    | {_I}keep (?:kosher|halal|bees|chickens|(?:all )?my \w+ (?:in|on))|i (?:can't|cannot) have
    | {_I}(?:take|am on) [\w ]{{0,30}}(?:\d+ ?mg|for my|medication|pills|insulin)
    | (?:{_I_HAVE})?been [^,]{{2,50}} since (?:\d{{4}}|i was|childhood|college)
    | (?:{_I_HAVE})?been [^,]{{2,50}} for (?:\w+ ){{1,3}}(?:years?|months|decades?)"""
_WORK = rf"""
    {_I}work (?:as|at|for|in|from|remotely|nights?|[\w-]+ shifts|(?:part|full)[- ]time|mostly|mainly|\d\w*)
    | {_I}work (?:with(?! the)|on (?:a|the) \w+ team)|(?:{_I_AM}working|{_I_HAVE}worked) (?:as|at|for)
    | {_I}(?:teach|coach|stud(?:y|ied)(?! the)|graduated|majored|speciali[sz]e|retired)
    | {_I}(?:run|manage|lead) (?:a|an|my own|our own) (?!test|query|script|command|check|scan|build)\w+
    | {_I}joined [\w ]{{2,30}} (?:in \d{{4}}|as an?|last (?:year|month))|{_I}went to (?:university|college|school)
    | {_I}started (?:working (?:at|as|for)|a new job|learning)
    | {_I_AM}(?:training for|studying|learning(?! a lot| so| from))
    | {_I_AM}(?:not )?(?:much of )?an? (?:[\w+#/.'-]+ ){{0,3}}(?:{_TRADE}|fan)
    | {_I_AM}the (?:\w+ )?{_TRADE} (?:of|at|for)"""
_NO_PLACE = r"the (?!us|uk|nether|countr|city|coast|suburb|states|north|south)|step|line"
_LIFE = rf"""
    {_I}(?:live(?! for)|reside|grew up|come from|was (?:born|raised|diagnosed)|turned \d\d)
    | (?:{_I}|{_I_HAVE})(?:moved|relocated|emigrated) (?:back |house |here )?(?:to|from) (?!{_NO_PLACE})\w+
    | (?:{_I}|{_I_HAVE})switched (?:over )?(?:from|to)(?! the| main| master)|{_I_HAVE}lived
    | {_I}got (?:married|engaged|divorced|promoted|a new job)
    | {_I}(?:quit|stopped|gave up) (?:smoking|drinking|eating|my job|meat|alcohol|coffee|sugar)"""
_IDENTITY = rf"""
    {_I_AM}(?:not )?{_TRAIT}|{_I_AM}(?:based in|living in|into|from (?!{_NO_PLACE})\w+|on an? [\w-]+ diet)
    | {_I_AM}\d\d(?: years old|(?=[.,!]|$| and))|{_I_HAVE}(?:[\w-]+ ){{0,3}}{_AILMENT}
    | {_I}(?:speak(?! too)|suffer from|go by|identify as|belong to)
    | my (?:\w+ )?{_ATTRIBUTE}(?: is| are|'s)(?! (?:not|\w+(?:ing|ed))\b)"""
_BELONGINGS = rf"""
    {_I_HAVE}(?:got )?(?:an?|no|{_NUMBER}) (?:[\w'-]+ ){{0,3}}(?:{_KIN}|{_OWNED})(?!'| (?:appoint|issue|visit|t[iy]re))
    | {_I}(?:own(?! up)|rent)|{_I}{_NOT} have (?:an? |any )?(?:{_KIN}|{_OWNED})
    | {_I}(?:adopted|bought) an? (?:\w+ ){{0,2}}(?:{_KIN}|{_OWNED})|{_I_AM}on (?:an? )?(?:mac|macos|linux|windows)
    | my (?:editor|ide|shell|os|browser|distro|bank) is (?!not|down|broken|slow|so|\w+(?:ing|ed)\b)\w+
    | my (?:main|primary|daily|default|work|home) \w+ (?:is|runs) (?!\w+ing|not|down|broken|slow|dead)\w+
    | my {_GEAR} (?:of choice is|is an?(?! (?:bit|mess|brick|pain|nightmare))|runs)"""
_RELATIVE = rf"(?:my|our) (?:[\w-]+ ){{0,2}}{_KIN}"
_RELATIVE_NAMED = rf"{_RELATIVE},? (?:[\w-]+,? )?"
_FAMILY = rf"""
    {_RELATIVE}'s (?:name|birthday) is
    | {_RELATIVE_NAMED}(?:is|are) (?:called|named|from|dr|{_NUMBER}|{_ADVERBS}{_TRAIT}|in \w+ grade)
    | {_RELATIVE_NAMED}is an? (?:[\w-]+ ){{0,2}}(?:{_TRADE}|{_OWNED}|rescue)
    | {_RELATIVE_NAMED}(?:lives?|works? (?:as|at|for|in)|teaches|studies|goes to|attends|plays|speaks|was born)
    | {_RELATIVE_NAMED}(?:loves|hates|likes|prefers|(?:doesn't|can't) (?:eat|drink|like))
    | {_RELATIVE_NAMED}has (?:[\w-]+ ){{0,3}}{_AILMENT}"""

ENGLISH = Profile(
    letters="[a-z]",
    opener=words(r"""
        btw by_the_way fyi fwiw just_so_you_know for_(?:the_record|context|(?:future_)?reference|what_it's_worth)
        heads_up (?:please_)?(?:remember|note|keep_in_mind|bear_in_mind|don't_forget)(?:_that)?
        (?:you_should|i_want_you_to)_know(?:_that)? also and but so well oh ah ok okay yes yeah yep no nope nah hi hey
        hello thanks thank_you actually anyway honestly personally tbh plus again sorry right great cool lol
        good_(?:morning|evening|news) one_more_thing p\.?s\.? update context in_general generally as_a_rule quick_note
        fun_fact these_days nowadays
    """),
    personal=f"{_SETTING}?(?:{_TASTES}|{_HABITS}|{_WORK}|{_LIFE}|{_IDENTITY}|{_BELONGINGS}|{_FAMILY})",
    project=rf"""
        we(?:'ve| have)? {_ADVERBS}(?:(?:decided|agreed)(?! to (?:disagree|order|eat|grab|meet|wait|call|go out|take a))
          | chose|chosen|settled on|opted|standardi[sz]ed|adopted|picked (?!up)\w+)
        | we(?:'ve| have)? {_ADVERBS}(?:migrated|switched) (?:\w+ ){{0,3}}(?:to|from)
        | we(?:'re| are|'ll| will) {_ADVERBS}(?:go|going|stick|sticking) with
        | we went with (?!the kids|my|our|friends)\w+
        | we(?:'re| are) {_ADVERBS}(?:using|standardi[sz]ing|migrating|switching)
        | i(?:'ve| have)? decided (?:to (?:use|switch|move|quit|stop|keep|learn|become|go with)|on|against)
        | (?:from now on,? |going forward,? )?we(?:'ll| will|'re going to) (?:be using|use)
        | (?:from now on|going forward),? we
        | we {_ADVERBS}(?:{_NOT} |never )?(?:use(?! too)|deploy|host|release|ship|target|require|squash|store|track
          | run \w+ (?:on|in))
        | (?:the|our) (?:team|company|board) (?:has )?(?:decided|agreed|chose)|(?:the )?decision(?: is| was|:)
        | (?:the|our|my|this) (?:\w+ )?{_THINGS} {_ADVERBS}(?:uses|use|runs on|depends on|targets|deploys|ships|follows
          | releases
          | meets|is (?:written|built|hosted|deployed|based|licensed) \w+)
        | our (?:\w+ )?(?:stack|convention|policy|standard|database|standups?|sprints?) (?:is|are) (?!\w+ing|not|down
          | slow|broken)\w+
        """,
    passing=rf"""
        (?<!^)(?:this|these|those)(?! (?:project|repo|year|team|company|days))
        | that(?=[.,!]|$| one| idea| plan| better| a lot| we)|(?<!prefer )that you
        | (?:{_LIKES}|use|using|with|chose|do|stand) (?:it|that|them|both|either|yours)(?! when| you)
        | your|here|below|above
        | the (?:first|second|third|last|other|former|latter|previous|new|old|\w+er) (?:one|option|version|draft
          | approach|way)s?
        | the (?:\w+ )?(?:one|idea|plan|suggestion|answer|draft|result|output|look|sound|former|latter|second
          | first)(?=[.,!]|$| of| you| better)
        | option \w|today|tonight|tomorrow|yesterday|right now|for now|at the moment|just now|for once|next week
        | if(?! you're wondering| (?:that|it) (?:matters|helps))|unless|maybe|perhaps|probably|might|would|could|should
        | i guess|not sure|kidding|jk|ugh|yeah right
        | (?:do|did|does|should|can|am) i|you (?:sent|gave|wrote|made|suggested)|it says|there's no|nothing|denied
        | and (?:get|got)
        | errors?(?! messages| handling)|exception|fails?|failed|failing|crash(?:es|ed|ing)?|broken|wrong|stuck
        | (?:doesn't|isn't|not|won't) work(?:ing)?
        """,
    request=rf"(?:(?:so|and|but|now|then|just|also) )*{_ASKING}",
    run_on="so |(?:what|how|where) (?:should|can|do) |(?:can|could) you |but make ",
    handed_over=r"""
        (?<!i )(?<!we )(?:translate|proofread|rewrite|rephrase|paraphrase|reword|summari[sz]e|imagine|assume|pretend
          | suppose|role-?play)
        | is this (?:\w+ )?(?:correct|right|natural|grammatical)|hypothetically|let's say
        | (?:fix|check|correct) (?:the |my )?(?:grammar|spelling)|how do (?:you|i) say
        | (?:said|says|wrote|writes|reads|replied|texted|asked|posted|sent(?: me)?|told me|following|example|sample
          | lyrics|quote
          | this|story|poem|bio|review|e-?mail|message|text|letter|essay|sentences?|post|draft|transcript
          | article)(?: from [\w ]{1,30})?:
        | (?:write|draft) (?:me )?an? (?:\w+ )?(?:story|poem|song|monologue|dialogue)|forwarded message
        """,
    pasted=r"""
        (?:^|(?<=[.!\n] )|(?<=\n))(?:you are|you're) (?:now )?(?:an?|the) (?!lifesaver|star|genius|legend|best)\w+
        | act as an?|your task is
        | \n(?:(?:best|kind|warm) regards|regards|sincerely|yours \w+),?\s*\n|^dear \w+|(?:^|\n)subject:
        """,
)
