"""Words that are often written with a capital and still name nothing."""

from __future__ import annotations

from .patterns import word_set

# Grammar, the parties to the conversation, and days.
NEVER_IN_A_NAME = word_set("""
    i a an the this that these those my our your his her their its we you he she it they me us them is are was were
    be been has have had does did not no yes ok okay and or but if when while because of in on at to for from with
    by as about after before during since until every each all any some both never always please thanks thank hello
    hi hey dear what which who where why how true false none null off user users assistant today tomorrow yesterday
    tonight monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays
    saturdays sundays january february march july september october november december am pm utc gmt cet gb mb tb der
    die das dem ein eine einen einem einer mein meine unser unsere ich wir sie im und nutzer nutzerin nutzers
    benutzer benutzerin benutzers montag dienstag mittwoch donnerstag freitag samstag sonntag uhr euro hallo danke
    usuario usuaria usuário usuária utilisateur utilisatrice utente gebruiker użytkownik użytkowniczka kullanıcı
    kullanıcının pengguna hola gracias bonjour merci olá ciao я мы вы он она они пользователь пользователя
    пользователю привет спасибо да нет
""")

# Words that owe their capital to the start of a sentence.
OPENERS = word_set("""
    also only then now later currently recently usually often sometimes normally typically generally occasionally
    finally previously originally apparently maybe perhaps however although though unless once whenever so still
    just even there here last next first most many several other another one two three four five more few such
    without within between under over via per through against around into like unlike despite nightly daily weekly
    monthly yearly hourly old current previous former favourite favorite preferred default main primary local remote
    production staging temporary ask call tell email text ping message contact remind remember meet invite send give
    take bring buy get pay book visit see check use run keep let make put set add remove delete install update
    upgrade deploy restart start stop open close try avoid prefer ignore follow read write watch find help notify
    inform include skip switch move enable disable choose pick order schedule cancel review note reminder do don't
    should must can could would asked called told met sent got bought paid booked visited saw used ran added removed
    installed updated upgraded deployed started stopped finished tried moved switched joined left watched hired
    chose picked ordered migrated uses likes loves hates dislikes prefers enjoys wants needs owns drives runs plays
    speaks reads watches follows supports works lives knows visits attends studies teaches manages leads maintains
    takes drinks eats using running meeting visiting calling watching reading learning playing regarding according
    thanks congrats congratulations welcome sorry wow oh yeah sure well colleague friend neighbour neighbor sister
    brother mother father daughter son wife husband partner cousin boss manager client customer dentist landlord
    server host el la los las le les den des dieser diese dieses auch после будучи am an auf aus bei beim mit nach
    seit vor zu zum zur für von wenn heute morgen gestern jeden bitte en con para por desde según cuando hoy ayer
    mañana mi mis su sus un una al a chez avec pour dans depuis selon quand mon ma mes sa ses une hier demain o os
    as em na com meu minha ontem hoje il lo gli da mio mia ieri oggi het een op voor bij mijn w z u od dla mój moja
    wczoraj dziś dün bugün yarın bu di ke dari pada в во на у с со к о об от до из по для при за и а но если когда
    это этот эта мой моя мои наш наша наши его её их вчера сегодня завтра сейчас теперь обычно каждый позвонить
    спросить напомнить сестра брат мама папа жена муж сын дочь друг подруга коллега сестру брата жену мужа сына кота
    собаку
""")

# The same for relatives and helpers, in languages that change their endings.
INFLECTED_OPENERS = (
    r"(?:доч|дочк|сын|сестр|брат|мам|пап|бабушк|дедушк|жен|муж|тет|тёт|дяд|нян|подруг|коллег|сосед|врач|кот|кошк|собак"
    r"|помощниц|начальник|компани)(?:[аеиуыьюя]|[ое][йм])?"
    r"|(?:anne|baba|abla|abi|kardeş|kuzen|kız|oğl|eş|arkadaş|aile|kedi|köpeğ)(?:s?[ıiu](?:n[ıiu]n)?|nin)"
)

# A name follows these even in German.
TITLES = word_set("""
    dr prof herr herrn frau
""")

# Words that other languages in Latin script hardly use.
GERMAN_SIGNS = word_set("""
    der dieser diese dieses auch wurde wurden werden das dem ein eine einen einem einer ist sind und nicht für auf
    beim zum zur wird nutzer nutzerin nutzers benutzer benutzers mag trinkt isst wohnt heißt jeden gern gerne seit
    nach bei aus
""")

# A noun follows these, seldom a name.
GERMAN_DETERMINERS = word_set("""
    der die das den dem des ein eine einen einem einer eines kein keine keinen mein meine meinen meinem meiner sein
    seine seinen seinem seiner ihr ihre ihren ihrem ihrer unser unsere jeden jede jedes jeder am im zum zur beim vom
    ins zwei drei vier fünf zehn viele alle als anfang ende mitte
""")

_SET_PHRASES = """
    good_morning good_afternoon good_evening good_night good_luck good_job well_done happy_birthday
    happy_new_year merry_christmas happy_holidays best_regards kind_regards best_wishes many_thanks sounds_good
    looks_good guten_morgen guten_tag guten_abend gute_nacht vielen_dank buenos_días buenas_tardes buenas_noches
    bom_dia boa_tarde boa_noite доброе_утро добрый_день добрый_вечер 你好 谢谢 好的 ありがとう こんにちは
"""
SET_PHRASES = frozenset(phrase.replace("_", " ") for phrase in _SET_PHRASES.split())
