"""Arabic."""

from collections.abc import Iterator

from .profile import Frequency, Profile

_ARTICLES = ("وبال", "وكال", "وال", "فال", "بال", "كال", "ولل", "فلل", "لل", "ال")
_PARTICLES = ("وب", "ول", "وس", "و", "ف", "ب", "ل", "ك", "س")
_ENDINGS = ("هما", "ها", "هم", "هن", "كم", "نا", "ه", "ك", "ي", "ات", "ون", "ين", "ان", "وا", "ا", "ت")


def plain_alef(word: str) -> str:
    """Writers leave out the hamza as often as not."""
    return word.replace("أ", "ا").replace("إ", "ا").replace("آ", "ا")


def without_clitics(word: str, frequency: Frequency) -> Iterator[str]:
    """Take off the article, a joined particle and an ending, where a commoner word is left.

    The same letters also open and close ordinary words, which the frequencies tell apart.
    """
    article = next((start for start in _ARTICLES if word.startswith(start) and len(word) - len(start) >= 2), "")
    bare = word[len(article) :]
    if not article:
        rests = [word[len(start) :] for start in _PARTICLES if word.startswith(start) and len(word) - len(start) >= 3]
        bare = max([word, *rests], key=frequency)
    yield bare
    bases = [bare[: -len(end)] for end in _ENDINGS if bare.endswith(end) and len(bare) - len(end) >= 3]
    bases += [base[:-1] + "ة" for base in bases if base.endswith("ت")]
    if (best := max([bare, *bases], key=frequency)) != bare:
        yield best
    yield from _past_tense(best, frequency)


def _past_tense(word: str, frequency: Frequency) -> Iterator[str]:
    """A present-tense verb opens with its person, and is known by having the forms of other persons too."""
    rest = word[1:]
    if word[0] in "يتن" and len(rest) >= 3 and frequency("ي" + rest) and frequency("ت" + rest):
        yield max((rest, "ا" + rest), key=frequency)


ARABIC = Profile(
    code="ar",
    script="ARABIC",
    stemmer="arabic",
    lower=plain_alef,
    guess_lemmas=without_clitics,
    function_words="""
        أنت أنتم هو هي هما هم هن هذا هذه هذان هؤلاء ذلك تلك أولئك هنا هناك الذي الذى التي التى الذين اللذان اللتان
        اللاتي كل بعض أي أية غير نفس شيء ما ماذا من متى أين كيف كم لماذا هل بماذا لمن مما بما ماهو ماهي كان كانت كانوا
        يكون تكون ليس ليست تم يتم يمكن يجب قد لقد سوف في فى إلى الي على عن مع حتى منذ بين عند لدى خلال بعد قبل فوق تحت
        حول ضد دون نحو عبر فيه فيها به بها له لها لهم لك منه منها عليه عليها إليه إليها عنه عنها و أو ثم لكن بل إن أن
        أنه أنها بأن لأن إذا إذ لو كي لكي حيث عندما بينما كما مثل لا لم لن إلا نعم أيضا فقط جدا أكثر يا وهو وهي وفي ومن
        وما وقد ولا ولم وكان وكانت وأن ولكن والتي والذي وهذا وعلى فقد
    """,
    self_words="أنا نحن لي لنا عندي عندنا لدي لدينا معي معنا عني مني أنني إنني أننا كنت كنا",
    self_suffixes="ي نا",
    articles=" ".join(_ARTICLES),
    small_talk="""
        مرحبا, أهلا, أهلا وسهلا, هلا, سلام, السلام عليكم, وعليكم السلام, صباح الخير, صباح النور, مساء الخير, مساء النور,
        تصبح على خير, كيف حالك, كيف الحال, كيفك, شكرا, شكرا جزيلا, عفوا, من فضلك, نعم, لا, حسنا, طيب, تمام, ممتاز, رائع,
        جيد, فهمت, موافق, أكمل, آسف, الحمد لله, مع السلامة, إلى اللقاء, وداعا
    """,
)
