"""Spanish, French, Portuguese and Italian."""

from .profile import Profile

SPANISH = Profile(
    code="es",
    script="LATIN",
    stemmer="spanish",
    function_words="""
        el la los las lo un una unos unas al del este esta estos estas esto ese esa esos esas eso aquel aquella aquellos
        cada todo toda todos todas otro otra otros otras algún alguno alguna algunos algunas ningún ninguno ninguna algo
        alguien nada nadie tú tu tus te ti usted ustedes vosotros os él ella ellos ellas le les se sí su sus suyo suya
        qué que quién quien quiénes quienes cuál cual cuáles cuales cuándo cuando dónde donde adónde cómo como cuánto
        cuanto cuánta cuántos cuántas cuantos cuantas cuyo cuya ser eres es son era eran fue fueron sea sean será serán
        sería sido siendo estar estás está están estaba estaban estuvo haber has ha han hay había habían hubo haya habrá
        tiene tienen tienes puede pueden puedes podría debe deben debería a ante bajo con contra de desde durante en
        entre hacia hasta mediante para por según sin sobre tras y e o u ni pero sino si porque aunque pues mientras
        entonces no también tampoco ya aún muy más menos mucho mucha muchos muchas tan tanto aquí contigo ello allí ahí
        así
    """,
    self_words="""
        yo me mi mí mis mío mía míos mías conmigo nos nosotros nosotras nuestro nuestra nuestros nuestras soy somos
        estoy estamos he hemos tengo tenemos puedo podemos debo fui
    """,
    small_talk="""
        hola, buenas, buenos días, buen día, buenas tardes, buenas noches, qué tal, cómo estás, cómo está, cómo te va,
        cómo va, gracias, mil gracias, de nada, por favor, sí, no, vale, bien, bueno, claro, genial, perfecto,
        de acuerdo, entendido, listo, adelante, sigue, continúa, perdón, lo siento, jaja, jajaja, adiós, chao, chau,
        hasta luego, hasta mañana, hasta pronto, nos vemos
    """,
)

FRENCH = Profile(
    code="fr",
    script="LATIN",
    stemmer="french",
    function_words="""
        le la les l un une des du de d au aux ce cet cette ces c ceci cela ça celui celle ceux celles chaque tout toute
        tous toutes autre autres même quelque quelques aucun aucune rien tu te t toi ton ta tes vous votre vos il ils
        elle elles on lui eux leur leurs se s soi son sa ses y en que qu qui quoi quel quelle quels quelles lequel
        laquelle lesquels lesquelles dont où quand comment pourquoi combien être es est êtes sont était étaient été fut
        furent sera seront serait soit avoir as a avez ont avait avaient eu aura aurait peut peux pouvez peuvent
        pourrait doit doivent faut à après avant avec chez contre dans depuis dès entre jusque jusqu par parmi pendant
        pour sans selon sous sur vers et ou mais donc ni car si comme parce lorsque lorsqu puisque puisqu alors puis ne
        n pas non oui plus moins très trop aussi encore déjà ici là ainsi beaucoup
    """,
    self_words="je j me m moi mon ma mes mien mienne nous notre nos suis sommes étais ai avons avais dois",
    small_talk="""
        bonjour, bonsoir, salut, coucou, bonne nuit, bonne journée, bonne soirée, ça va, comment ça va, comment vas-tu,
        comment allez-vous, merci, de rien, s'il te plaît, s'il vous plaît, oui, ouais, non, d'accord, bien, bien sûr,
        parfait, super, génial, entendu, compris, ça marche, vas-y, continue, désolé, pardon, au revoir, à bientôt,
        à demain, à plus, à plus tard
    """,
)

PORTUGUESE = Profile(
    code="pt",
    script="LATIN",
    stemmer="portuguese",
    function_words="""
        o a os as um uma uns umas ao aos à às do da dos das no na nas num numa pelo pela pelos pelas este esta estes
        estas isto esse essa esses essas isso aquele aquela aquilo deste desta desse dessa disso neste nesta nesse nessa
        cada todo toda todos todas tudo outro outra outros outras algum alguma alguns algumas nenhum nenhuma algo alguém
        nada ninguém tu te ti teu tua você vocês ele ela eles elas lhe lhes se si seu sua seus suas dele dela deles
        delas nos que quê quem qual quais quando onde aonde como quanto quanta quantos quantas cujo cuja ser és é são
        era eram foi foram seja sejam será serão seria sido sendo estar está estão estava estavam ter tem têm tens tinha
        tinham teve haver há havia houve pode podem poderia poderá deve devem deverá após até com contra de desde
        durante em entre para pra por sem sob sobre e ou mas nem porque porquê pois embora enquanto então não sim também
        já ainda muito muita muitos muitas mais menos tão aqui ali lá assim
    """,
    self_words="""
        eu me mim comigo meu minha meus minhas nós conosco nosso nossa nossos nossas sou somos estou estamos tenho temos
        posso podemos devo fui
    """,
    small_talk="""
        olá, oi, bom dia, boa tarde, boa noite, tudo bem, tudo bom, como vai, como você está, e aí, obrigado, obrigada,
        valeu, de nada, por favor, sim, não, certo, claro, beleza, ótimo, perfeito, entendi, entendido, combinado,
        tá bom, está bem, continua, desculpa, desculpe, kkk, tchau, adeus, até logo, até mais, até amanhã
    """,
)

ITALIAN = Profile(
    code="it",
    script="LATIN",
    stemmer="italian",
    function_words="""
        il lo la i gli le l un uno una del dello della dei degli delle dell al allo alla ai agli alle all dal dallo
        dalla dai dagli dalle dall nel nello nella nei negli nelle nell sul sullo sulla sui sugli sulle sull col questo
        questa questi queste quest quel quello quella quelli quelle quell ciò ogni tutto tutta tutti tutte altro altra
        altri altre alcuni alcune qualche qualcosa qualcuno nessuno niente nulla tu te ti tuo tua tuoi tue voi vi vostro
        vostra lui lei esso essa essi loro li si sé suo sua suoi sue ci c ne che chi cui cosa cos quale qual quali
        quando dove dov come com perché quanto quanta quanti quante essere sei è siete sono era erano fu furono sia sarà
        sarebbe stata stati sta stanno avere hai ha avete hanno aveva avevano ebbe avuto viene vengono venne può puoi
        possono potrebbe deve devono a ad con contro da di d dopo durante fra tra in per presso senza sopra sotto su
        verso e ed o oppure ma però né se anche mentre quindi allora poi non no sì già ancora molto molti molte più meno
        così qui qua lì là
    """,
    self_words="io me mi mio mia miei mie noi nostro nostra nostri nostre siamo ero sto ho abbiamo posso devo",
    small_talk="""
        ciao, salve, buongiorno, buon giorno, buonasera, buonanotte, buona giornata, buona serata, come stai, come sta,
        come va, tutto bene, grazie, grazie mille, prego, per favore, sì, no, va bene, bene, benissimo, certo, perfetto,
        ottimo, d'accordo, capito, ho capito, continua, vai avanti, scusa, arrivederci, a presto, a dopo, a domani
    """,
)
