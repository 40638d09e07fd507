"""French statements worth keeping."""

from .patterns import Profile, words

_ADVERB = words(
    "vraiment aussi beaucoup bien plutôt surtout très actuellement maintenant finalement récemment tous désormais"
)
_ADVERBS = rf"(?:{_ADVERB} ){{0,2}}"
_I = r"(?:je |j')"
_I_NOT = r"(?:je ne |je n'|je |j')"
_WE_HAVE = rf"(?:nous avons|on a|l'équipe a) {_ADVERBS}"
_OFTEN = r"""(?:tou(?:s|tes) les (?:jours|matins|soirs|semaines|ans|mois|week-ends|\w+dis|dimanches)
    | fois par (?:jour|semaine|mois)
    | chaque (?:jour|matin|soir|semaine|mois|année|week-end|\w+di|dimanche)
    | le (?:matin|soir|week-end|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche))"""
_DOES = (
    r"(?:me |m')?(?!ai |suis |reçois|obtiens|vois|oublie|tombe|pense|crois|comprends|sais|peux|veux|arrive|attends)\w+"
)
_KIN = words("""
    femme mari épou(?:x|se) conjointe? compagn(?:on|e) copain copine fils filles? enfants? bébé mère père parents
    frères? s(?:œ|oe)urs? grand-(?:mère|père) chiens? chiennes? chats? chattes? patron(?:ne)?
""")
_TRADE = words(r"""
    \w{3,}(?:iste|teur|trice|peur|peuse|cien|cienne|logue) infirmi(?:er|ère) ingénieure? médecin avocate? architecte
    comptable prof professeure? enseignante? étudiante? doctorante? chercheu(?:r|se) consultante? cuisini(?:er|ère)
    boulang(?:er|ère) designer freelance chef_de photographe retraitée? à_la_retraite allergique intolérante? diabétique
    asthmatique c(?:œ|oe)liaque daltonien(?:ne)? gauch(?:er|ère) végétarien(?:ne)? v[ée]gane? mariée? divorcée? pacsée?
    célibataire enceinte née? originaire basée? fan passionnée? française? belge suisse canadien(?:ne)? père mère papa
    maman
""")
_THINGS = words("projet application appli backend frontend api service site équipe entreprise dépôt serveur prod infra")

FRENCH = Profile(
    letters="[a-z]",
    opener=words("""
        au_fait pour_(?:info|information|rappel) à_propos d'ailleurs
        (?:retiens|note|sache|souviens-toi|n'oublie_pas)(?:_bien)?(?:_que)? et mais bon alors oui non salut bonjour
        merci en_fait franchement perso personnellement moi sinon
    """),
    personal=rf"""
        (?:(?:pour|en|au|depuis|d'habitude|l'an dernier|il y a)\b[\w' ]{{0,25}}?,? )?(?:
          {_I_NOT}(?:préfère|aime|adore|déteste|utilise|évite|supporte pas|me sers) {_ADVERBS}(?!comment|ce que|bien\b
            | beaucoup\b)\w\S*
        | {_I_NOT}(?:mange|bois|fume|conduis|peux pas manger|digère) (?:pas|plus|jamais|de|ni)|j'ai horreur
        | j'ai l'habitude|j'ai tendance
        | {_I}(?:habite|vis (?:à|en|au|aux|dans|avec|seule?)|m'appelle|viens d(?:e |u |')(?!\w+(?:er|ir|re)\b)\w+
          | enseigne|étudie|apprends|pratique|possède)
        | {_I}(?:(?:travaille|bosse) {_ADVERBS}(?:comme|chez|dans|pour|en|à|de nuit)|parle (?!d[eu']|à)\w+
          | joue (?:du|de|au|aux)|conduis une?|roule en|code en)
        | (?:nous habitons|nous vivons|on habite|on vit)|(?:j'ai|nous avons|on a) {_ADVERBS}(?:déménagé|emménagé|grandi
          | arrêté de (?:fumer|boire))
        | je suis {_ADVERBS}(?:une? )?{_TRADE}|j'ai \d\d ans|appelle-moi(?! (?:à|demain|quand))
        | je fais (?:du|de la|de l')\s?\w+
        | (?:j'ai|nous avons|on a) (?:[\w']+ ){{1,2}}(?:{_KIN}|allergie|diabète|voiture)|j'ai de l'asthme
        | {_I_NOT}{_DOES} (?:toujours|jamais|souvent|rarement|généralement|habituellement) (?!pas)\S+
        | {_I}{_DOES} [^,]{{0,50}}{_OFTEN}|(?:{_OFTEN}|d'habitude|en général|généralement),? {_I}{_DOES}
        | m(?:on|a|es) [\w' ]{{2,30}} (?:préférée?s?|favorite?s?),? (?:c'est|est|sont)
        | m(?:on|a) (?:nom|prénom|anniversaire|fuseau horaire|langue maternelle|métier|pointure),? (?:est|c'est|tombe)
        | (?:m(?:on|a|es)|notre|nos) (?:\w+ )?{_KIN} (?:\w+ )?(?:s'appellen?t?|habiten?t?|vit|travaille|étudie|a \w+ ans
          | est {_TRADE})
        )""",
    project=rf"""
        {_WE_HAVE}(?:décidé|choisi|convenu|opté|adopté|migré|retenu)|nous sommes (?:convenus|passés à)|on part sur
        | j'ai décidé
        | (?:(?:dans|pour|au|chez) [\w' ]{{2,20}}?,? )?(?:nous (?:n')?(?:utilisons|déployons|hébergeons)
          | on (?:n')?(?:utilise|déploie|héberge|va utiliser))
        | (?:le |la |l'|ce |mon |notre ){_THINGS} (?:utilise|tourne (?:sur|sous)|repose sur
          | est (?:écrit|codé|hébergé|déployé|développé)e?)
        """,
    passing=r"""
        ça|cela|ceci|ce(?:t|tte|s)?(?! (?:projet|année|qui))|cel(?:ui|le)|ton|ta|tes|votre|vos|ici|option|l'idée
        | le (?:résultat|rendu|ton|plan|titre)|la (?:réponse|proposition|structure)|ci-dess\w+|vas-y
        | l[ae] (?:premi[eè]re?|deuxième|seconde?|troisième|derni[eè]re?)(?=[.,!]|$| version)
        | aujourd'hui|demain|hier|pour l'instant|pour le moment|si|peut-être|sans doute|je plaisante|erreurs?|plante
        | échoue|(?:marche|fonctionne) pas
        """,
    request=r"""(?:(?:donc|alors|et|mais) )?(?:(?:peux|pourrais|as)-tu|(?:pouvez|pourriez)-vous|tu (?:peux|as|connais)
          | est-ce|qu'est-ce|quel(?:le)?s?
        | (?:comment|où|que|pourquoi)(?=.*[?])|(?:propose|donne|trouve|aide|dis|fais|écris|conseille|suggère|explique
          | recommande)z?|je (?:voudrais|veux|cherche))""",
    handed_over=r"""
        traduis(?:ez)?|traduire|corrigez?|reformulez?|réécris|relis|imaginez?|imaginons|supposons|comment dit-on
        | (?:dit|écrit|répondu|texte|mail|message|exemple|suivante?|ceci) ?:
        """,
    pasted=r"""^(?:tu es|vous êtes) une? (?!génie|chef)\w+|agis (?:comme|en tant)|ta (?:tâche|mission) est
        | \n(?:bien )?cordialement|^madame, monsieur""",
)
