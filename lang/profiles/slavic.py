"""Russian and Polish."""

from ..folding import fold
from .profile import Profile

RUSSIAN = Profile(
    code="ru",
    script="CYRILLIC",
    stemmer="russian",
    lower=fold,
    lists=("frequency", "lemmas", "roots"),
    function_words="""
        ты тебя тебе тобой твой твоя твоё твои вы вас вам вами ваш ваша ваше ваши он его него ему нему им ним нём она её
        неё ей ней оно они их них ими ними себя себе собой свой своя своё свои своего своей своих свою своим своём этот
        эта это эти этого этой этому этим этом эту этих тот та то те того той тому тем том ту тех такой такая такое
        такие весь вся всё все всего всей всем всех всю каждый другой другие сам сама сами который которая которое
        которые которого которой котором которому которым которых которую кто кого кому кем ком что чего чему чем чём
        какой какая какое какие какого каком какому каким каких какими какую каков какова каково каковы чей чья чьё чьи
        где куда откуда когда почему зачем как сколько скольких ничего никто нибудь либо быть есть был была было были
        буду будет будут будешь является являются может могут можешь можно мог надо нужно должен должна должны без в во
        для до за из из-за к ко между на над о об обо около от перед по под после при про с со среди у через а и или но
        да если чтобы потому поэтому хотя пока также тоже не ни нет бы же ли ну вот ведь уже ещё только даже очень так
        там тут здесь тогда более менее много пожалуйста
    """,
    self_words="""
        я меня мне мной мой моя моё мои моего моей моему моим моём мою моих моими мы нас нам нами наш наша наше наши
        нашего нашей нашему нашим нашем нашу наших нашими
    """,
    small_talk="""
        привет, приветик, здравствуй, здравствуйте, доброе утро, добрый день, добрый вечер, доброй ночи, спокойной ночи,
        как дела, как ты, как жизнь, как поживаешь, спасибо, спасибо большое, большое спасибо, спс, благодарю,
        пожалуйста, не за что, да, нет, ага, угу, ок, окей, ладно, хорошо, отлично, супер, класс, круто, понятно, понял,
        поняла, ясно, конечно, договорились, давай, продолжай, дальше, извини, извините, прости, ха, хаха, пока,
        до свидания, до завтра, до встречи, до связи, хорошего дня
    """,
)

POLISH = Profile(
    code="pl",
    script="LATIN",
    stemmer="polish",
    function_words="""
        ty cię ciebie ci tobie twój twoja twoje wy was wam wasz on go jego niego mu jemu nim ona ją jej niej nią ono oni
        one ich nich im nimi się siebie sobie swój swoja swoje swojego swojej swoich ten ta to te tego tej temu tym tę
        tą tych taki taka takie każdy wszystko wszyscy wszystkie inny inne coś ktoś nic nikt kto kogo komu kim co czego
        czemu czym który która które którego której którym których którą którzy jaki jaka jakie jakiego jakiej jakim
        jakich jaką jakimi czyj gdzie dokąd skąd kiedy dlaczego jak ile ilu czy być jesteś jest są był była było byli
        były będzie będą został została zostało zostały zostać ma masz mają miał miała może możesz mogą można musi
        trzeba powinien bez dla do ku między na nad o od około po pod podczas przed przez przy u w we według z za ze a i
        oraz albo lub ani ale lecz jednak więc bo ponieważ że żeby aby by jeśli jeżeli gdy niż jako nie tak też także
        również już jeszcze tylko nawet bardzo bardziej tu tutaj tam wtedy proszę
    """,
    self_words="""
        ja mnie mi mną mój moja moje mojego mojej mojemu moim moją moich moi my nas nam nami nasz nasza nasze naszego
        naszej naszym naszą naszych jestem jesteśmy byłem byłam będę mam mamy mogę muszę
    """,
    small_talk="""
        cześć, hej, siema, witaj, witam, dzień dobry, dobry wieczór, dobranoc, jak się masz, co słychać, jak leci,
        dziękuję, dzięki, wielkie dzięki, proszę, nie ma za co, tak, nie, dobrze, dobra, jasne, świetnie, super,
        rozumiem, w porządku, zgoda, kontynuuj, przepraszam, pa, na razie, do widzenia, do zobaczenia, do jutra,
        miłego dnia
    """,
)
