"""Spanish statements worth keeping."""

from .patterns import Profile, words

_ADVERB = words("""
    yo también tampoco ya ahora actualmente realmente personalmente siempre normalmente generalmente casi nunca solo
    sólo a_m[ií] nosotros al_final finalmente
""")
_ADVERBS = rf"(?:{_ADVERB} ){{0,3}}"
_OFTEN = r"""(?:tod[oa]s l[oa]s (?:d[ií]as|mañanas|noches|semanas|años)|cada (?:d[ií]a|mañana|noche|semana|mes|año)
    | a diario
    | los (?:lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bados|domingos|fines de semana)
    | por las (?:mañanas|tardes|noches)
    | (?:vez|veces) (?:a la|al|por) (?:semana|d[ií]a|mes))"""
_DOES = r"""(?:me |lo |la )?(?!tengo (?:el|un)|obtengo|recibo|veo (?:el|un)|olvido|creo|pienso|lo |no |algo|eso)(?:\w+o
    | voy|doy)"""
_KIN = words("""
    espos[oa] marido mujer pareja novi[oa] hij[oa]s? niñ[oa]s beb[eé] madre padre mam[aá] pap[aá] padres herman[oa]s?
    abuel[oa]s? niet[oa]s? perr[oa]s? gat[oa]s? jef[ea] suegr[oa]
""")
_TRADE = words(r"""
    \w{3,}(?:ista|dora?|tora?|sora?|er[oa]|[oó]log[oa]|ari[oa]) m[eé]dic[oa] abogad[oa] arquitect[oa] maestr[oa]
    estudiante docente contable gerente chef piloto polic[ií]a fot[oó]graf[oa] m[uú]sic[oa] cient[ií]fic[oa]
    inform[aá]tic[oa] aut[oó]nom[oa] freelance al[eé]rgic[oa] intolerante cel[ií]ac[oa] diab[eé]tic[oa] asm[aá]tic[oa]
    dalt[oó]nic[oa] zurd[oa] vegan[oa] \w{3,}(?:an|en)[oa] español(?:a)? argentin[oa] madre padre fan aficionad[oa]
    de_(?!acuerdo|los|las|la_opini)\w+
""")
_THINGS = words("""
    proyecto aplicaci[oó]n app backend frontend api servicio sitio web equipo empresa repositorio servidor
    producci[oó]n
""")

SPANISH = Profile(
    letters="[a-z]",
    opener=words("""
        por_cierto a_prop[oó]sito para_que_(?:lo_)?sepas (?:recuerda|ten_en_cuenta|anota|no_olvides)(?:_que)? y pero
        bueno pues oye hola gracias vale s[ií] no(?=,) adem[aá]s la_verdad(?:_es_que)? en_realidad en_general ojo
    """),
    personal=rf"""
        (?:(?:para|en|desde|hace|el año pasado)\b[\w ]{{0,25}}?,? )?{_ADVERBS}(?:
          (?:no )?(?:prefiero|odio|detesto|adoro|amo|uso|utilizo|suelo|evito
            | me (?:gustan?|encantan?|apasionan?|molestan?)) (?!c[oó]mo|lo que|de )\S+
        | no (?:como|bebo|tomo|fumo|conduzco|soporto|aguanto|tolero|puedo (?:comer|tomar|beber))
        | (?:vivo|vivimos|resido|nac[ií]|crec[ií]|me cri[eé]|me mud[eé]|me he mudado|nos mudamos|nos hemos mudado
          | me llamo|ll[aá]mame(?! (?:a|cuando|luego)))
        | trabajo (?:como|de|en|para|desde)|me dedico|estudio \w+|estudi[eé]|hablo|toco (?:el|la)|juego al?|practico
        | conduzco|manejo un|programo en
        | soy (?:una? |muy )?(?!sincer|buen|human){_TRADE}|estoy (?:casad[oa]|divorciad[oa]|jubilad[oa]|embarazada
          | aprendiendo|estudiando)|dej[eé] de (?:fumar|beber|comer)
        | (?:tengo|tenemos) (?:\w+ ){{0,2}}(?:{_KIN}|alergia|diabetes|asma|tdah|intolerancia|migrañas|coche|moto)
        | tengo \d\d años|llevo \w+ años
        | (?:siempre|nunca|normalmente|generalmente|por lo general,?|a menudo|{_OFTEN},?) {_DOES} \S+
        | {_DOES} [^,]{{0,50}}{_OFTEN}
        | mis? [\w ]{{2,30}} (?:favorit|preferid)[oa]s? (?:es|son)|mi (?:nombre|cumpleaños|zona horaria|lengua materna
          | profesi[oó]n|talla) es
        | (?:mis?|nuestr[oa]s?) {_KIN} (?:\w+ )?(?:se llaman?|viven?|trabaja|estudia|va al?|naci[oó]|tiene \w+ años
          | es (?:una? )?{_TRADE})
        )""",
    project=rf"""
        {_ADVERBS}(?:decidimos|acordamos|elegimos|optamos por|hemos (?:decidido|acordado|elegido|migrado)|migramos
          | nos quedamos con|he decidido|decid[ií]) \S+
        | (?:en (?:\w+ ){{1,2}})?{_ADVERBS}(?:no )?(?:usamos|utilizamos|desplegamos|vamos a usar|usaremos)
        | el equipo (?:decidi[oó]|ha decidido|acord[oó])
        | (?:el|la|mi|este|nuestr[oa]) {_THINGS} (?:usa|utiliza|corre en|funciona con
          | est[aá] (?:escrit|hech|alojad|desplegad)[oa])
        """,
    passing=r"""
        est[eao]s?(?! (?:proyecto|año))|es[eao]s?|tus?|as[ií](?! que)|aqu[ií]|opci[oó]n|la idea
        | (?:la|el) (?:primer|segund|tercer|últim|otr)[oa](?=[.,!]|$| versi)
        | hoy|(?<!la )(?<!cada )mañana|ayer|por ahora|ahora mismo|si|quiz[aá]s?|tal vez|a lo mejor|broma|adelante
        | gusta mucho[.!]?$
        | error(?:es)?|falla|no funciona|no pasa nada
        """,
    request=r"""(?:(?:as[ií] que|entonces|y|pero) )?(?:¿|por favor|(?:me )?(?:puedes|podr[ií]as)|qu[eé](?=.*[?])|cu[aá]l
          | cómo|dónde|dame|dime|hazme|haz
        | recomi[eé]nda(?:me)?|ay[uú]dame|busca(?:me)?|sugi[eé]re(?:me)?|escribe|expl[ií]ca(?:me)?|necesito|quiero)""",
    run_on="¿|así que ",
    handed_over=r"""
        trad[uú]ce(?:me|lo)?|traducir|corrige|reescribe|parafrasea|imagina|supongamos|finge|c[oó]mo se dice
        | (?:dijo|dice|escribi[oó]|respondi[oó]|texto|correo|mensaje|ejemplo|siguiente|esto):
        """,
    pasted=r"""^eres una? (?!genio|crack|sol)\w+|act[uú]a como|tu tarea es|\n(?:atentamente|saludos cordiales)
        | ^estimad[oa]s?""",
)
