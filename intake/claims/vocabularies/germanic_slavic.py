"""What words do in a claim: the Germanic and Slavic languages."""

from __future__ import annotations

from ..words import Vocabulary

GERMAN = Vocabulary(
    "de",
    """
filler: jetzt nun derzeit aktuell inzwischen mittlerweile immer meistens sehr auch noch mehr jeden jede jedes pro sich
    es er sie
self: nutzer nutzerin nutzers benutzer benutzerin benutzers ich mein meine wir unser unsere
the: der die das den dem des sein seine seinen ihr ihre ihren
a: ein eine einen einem einer
link place: in im an am auf um unter bei
link for: für
link as: als
link: von vom mit zu zum zur nach aus gegen
and: und oder
stop: aber weil
not: nicht kein keine keinen keinem nie niemals ohne
is: ist sind bin wird werden beträgt lautet
is past: war waren wurde
verb have: hat haben habe besitzt
verb use: nutzt benutzt verwendet nutzen verwenden
verb prefer: bevorzugt bevorzuge
verb enable: aktiviert !deaktiviert
verb allow: erlaubt !verboten
verb: beginnt endet kostet läuft öffnet schließt
one place: wohnt wohne lebt lebe liegt befindet
one employer: arbeitet_bei arbeitet_für arbeite_bei
one job: arbeitet_als
one name: heißt heiße name
one born: geboren
one-name workplace: arbeitet_in
one-name drive: fährt
one-name school: studiert_in studiert_an
one-name origin: kommt_aus stammt_aus
many like: mag liebt gefällt !hasst
many: gern gerne spricht spielt isst trinkt kennt lernt liest kann besucht besuchte allergisch früher wohnte
    unterstützt
attribute: lieblings* adresse beruf zeitzone
several: freund freundin kollege kollegin schwester bruder tochter sohn
label: raum zimmer rechnung
number 2: zwei drei vier fünf sechs sieben acht neun zehn elf zwölf
unit duration: minuten stunde/stunden tage wochen monate
when weekday: montag* dienstag* mittwoch* donnerstag* freitag* samstag* sonntag*
when month: januar februar märz april mai juni juli august september oktober november dezember
rival colour: rot blau grün gelb schwarz weiß grau
rival marital: verheiratet ledig geschieden
rival shade: dunkel/dunkle/dunklen/dunkles hell/helle/hellen/helles
rival frequency: täglich wöchentlich monatlich jährlich
rival state: geöffnet/offen geschlossen
rival diet: vegan/veganer/veganerin vegetarisch/vegetarier/vegetarierin
taste drink: tee kaffee
""",
    rewrites=((r"(?:ist|bin) nach (.+?) (?:um)?gezogen", r"wohnt in \1"), (r"\b(\d\d?)\. ", r"\1 ")),
)

DUTCH = Vocabulary(
    "nl",
    """
filler: nu tegenwoordig altijd meestal erg ook nog meer elke per
self: gebruiker ik mijn wij we onze
the: de het haar
a: een
link place: in op om bij onder
link for: voor
link: van met naar uit aan
and: en of
stop: maar omdat
not: niet geen nooit zonder
is: is zijn ben wordt bedraagt
verb have: heeft heb hebben
verb use: gebruikt
verb: begint eindigt kost draait
one place: woont woon ligt staat
one employer: werkt_bij werkt_voor
one job: werkt_als
one name: heet naam
one born: geboren
one-name workplace: werkt_in
one-name drive: rijdt
many like: houdt lust !haat
many: graag leuk spreekt speelt eet drinkt kent leert leest bezocht allergisch vroeger woonde
attribute: favoriete lievelings* adres beroep
several: vriend vriendin collega zus broer dochter zoon
label: kamer factuur
number 2: twee drie vier vijf zes zeven acht negen tien elf twaalf
when weekday: maandag dinsdag woensdag donderdag vrijdag zaterdag zondag
when month: januari februari maart april mei juni juli augustus september oktober november december
rival colour: rood/rode blauw/blauwe groen/groene geel/gele zwart/zwarte wit/witte grijs
rival marital: getrouwd vrijgezel gescheiden
rival shade: donker/donkere licht/lichte
""",
)

POLISH = Vocabulary(
    "pl",
    """
filler: teraz obecnie zawsze zwykle bardzo też już jeszcze się
self: użytkownik użytkowniczka użytkownika ja mój moja nasz nasza
link place: w we na o pod przy
link for: dla
link: z ze do od
and: i oraz lub
stop: ale bo ponieważ
not: nie nigdy bez
is: jest są to wynosi
is past: był była było
verb have: ma mam mają
verb use: używa korzysta
verb prefer: woli preferuje
verb: zaczyna kończy kosztuje działa
one place: mieszka mieszkam znajduje odbywa przeprowadził*
one employer: pracuje_w pracuje_dla
one job: pracuje_jako
one name: nazywa wabi ma_na_imię
one born: urodził*
one-name drive: jeździ
many like: lubi lubię kocha uwielbia !nienawidzi
many: mówi zna gra je pije czyta uczy odwiedził* kupił* uczulon* alergię mieszkał* kiedyś
attribute: ulubion* adres zawód
several: przyjaciel kolega koleżanka brat siostra syn córka
label: pokój sala faktura
number 2: dwa/dwie/dwoje trzy/troje cztery pięć sześć siedem osiem dziewięć dziesięć
unit age: lat/lata
when weekday: poniedział* wtor* środę/środy/środa czwart* piątek/piątki sobot* niedziel*
when month: stycz* luty/lutego/lutym marzec/marca/marcu kwie* maj/maja/maju czerwc* lipc* sierp* wrze* październik*
    listopad* grud*
rival colour: czerwon* niebiesk* zielon* żółt* czarn* biał* szary/szara
rival shade: ciemn* jasn*
taste drink: herbat* kawa/kawę
""",
)

RUSSIAN = Vocabulary(
    "ru",
    """
filler: теперь сейчас всегда обычно очень тоже также уже еще больше каждый каждое каждую он она его ее их
self: пользовател* я меня мне мой моя мое мои мы наш наша
link place: в во на под по
link for: для
link: с со у к о об от из за
and: и или
stop: но потому а
than: чем вместо
not: не нет никогда без ни бросил* перестал*
is: это является составляет
is past: был была было были
filler: есть
verb use: использу* пользуется пользуюсь
verb prefer: предпочита*
verb enable: включен* !выключен* !отключен*
verb allow: разрешен* можно !запрещен* !нельзя
verb: начинается заканчивается стоит слушает проходит работает запускается открывается закрывается
one place: живет живу живут проживает находится лежит хранится хранятся переехал* расположен*
one employer: работает_в работаю_в
one name: зовут называется имя
one born: родил*
one written: написан*
one spouse: женат_на замужем_за
one-name drive: водит ездит_на
many like: любит люблю нравится нравятся обожает !ненавидит
many: говорит знает играет ест пьет читает учит изучает умеет аллерги* посетил* ездил* купил* раньше жил жила работал
    работала поддерживает увлекается
attribute: любимый/любимая/любимое адрес профессия должность почта основной/основная пояс
several: друг подруга коллега брат сестра сын дочь
label: комната кабинет счет задача заказ
number 1: один/одна два/две/двое три/трое четыре/четверо пять шесть семь восемь девять десять
unit age: лет/год/года
unit duration: минут* час/часа/часов день/дня/дней недели/недель месяца/месяцев
when weekday: понедельник* вторник* среда/среду/средам четверг* пятниц* суббот* воскресень*
when month: январ* феврал* март/марта/марте апрел* май/мая/мае июн* июл* август* сентябр* октябр* ноябр* декабр*
rival colour: красн* синий/синяя/синюю/синего зелен* желт* черн* белый/белая/белую/белого серый/серая
rival marital: женат/замужем холост разведен*
rival shade: темн* светл*
rival length: коротк*/кратк* длинн*/подробн*
rival frequency: ежедневно еженедельно ежемесячно ежегодно
rival state: открыт* закрыт*
rival diet: веган* вегетариан*
taste drink: чай кофе
""",
)
