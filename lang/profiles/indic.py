"""Hindi and Bengali."""

from collections.abc import Iterator

from ..folding import fold
from .profile import Frequency, Profile

HINDI = Profile(
    code="hi",
    script="DEVANAGARI",
    stemmer="hindi",
    lower=fold,
    function_words="""
        तू तुम तुम्हें तुम्हारा तुम्हारी तुम्हारे आप आपका आपकी आपके आपको वह वो वे यह ये उस उसे उसका उसकी उसके उसको उसने उन उन्हें उनका उनकी
        उनके उन्होंने इस इसे इसका इसकी इसके इसमें इससे इन इन्हें इनका इनकी इनके अपना अपनी अपने खुद जो जिस जिसे जिसका जिसकी जिसके जिसमें जिन
        कोई कुछ किसी सब सभी हर अन्य एक क्या कौन कौनसा कौनसी किस किसे किसने किसका किसकी किसके किसको किससे किन कब कहाँ क्यों कैसे कैसा
        कैसी कितना कितनी कितने है हैं हो था थी थे थीं होना होता होती होते होने होगा होगी होंगे हुआ हुई हुए रहा रही रहे गया गई गए गयी
        जाता जाती जाते सकता सकती सकते चाहिए करना करता करती करते करने कर किया किए का की के को में से पर ने तक लिए द्वारा साथ बारे
        बाद बिना वाला वाली वाले सा सी और या तथा एवं लेकिन मगर परंतु कि क्योंकि अगर यदि तो जब तब जैसे इसलिए नहीं न ना मत हाँ भी ही
        बहुत यहाँ वहाँ ऐसा ऐसे फिर कृपया
    """,
    self_words="मैं मैंने मुझे मुझको मुझसे मेरा मेरी मेरे हम हमने हमें हमको हमारा हमारी हमारे हूँ",
    small_talk="""
        नमस्ते, नमस्कार, हैलो, हेलो, हाय, सुप्रभात, शुभ प्रभात, शुभ संध्या, शुभ रात्रि, कैसे हो, आप कैसे हैं, तुम कैसे हो, क्या हाल है, धन्यवाद,
        शुक्रिया, हाँ, जी, नहीं, ठीक, अच्छा, बढ़िया, ओके, समझ गया, समझ गई, कोई बात नहीं, माफ़ करना, अलविदा, बाय, फिर मिलेंगे
    """,
)

# Listed from the outside of a word inwards: an emphasis, a case, then a plural or a classifier.
_NOUN_LAYERS = (
    ("ই", "ও"),
    ("য়ের", "েরা", "দের", "ের", "েতে", "কে", "তে", "য়ে", "রা", "র", "য়", "ে"),
    ("গুলো", "গুলি", "গুলা", "সমূহ", "খানা", "খানি", "টুকু", "দিগ", "গণ", "টা", "টি"),
)
_SUFFIXES_OF_SHORT_NOUNS = ("য়ের", "ের", "কে", "তে", "য়ে", "এর", "এ", "র", "টা", "টি", "তর", "তম")
_VERB_ENDINGS = """
    িয়েছিলেন িয়েছিলাম িয়েছিল িয়াছিলেন িয়াছিলাম িয়াছিল িতেছিলেন িতেছিল িয়েছেন িয়েছে িয়েছি িয়াছেন িয়াছে িয়াছি িতেছেন িতেছে
    িতেছি িতেছ য়েছিলেন য়েছিলাম য়েছিল য়েছেন য়েছে য়েছি য়াছিলেন য়াছিল য়াছে য়ে য়া েছিলেন েছিলাম েছিলে েছিলো েছিল চ্ছিলেন
    চ্ছিলাম চ্ছিল ছিলেন ছিলাম ছিলে ছিল চ্ছেন চ্ছে চ্ছি চ্ছ েছেন েছে েছি েছো েছ ছেন ছে ছি ছো ছ িলেন িলাম িলে িল িবেন িবার িবে
    িব িতেন িতাম িতে িত িয়ে িয়া লেন লাম লুম লে লো ল বেন বার বে বো বি ব তেন তাম তে তো ত েন ুন ুক িস ে ি ো য় ন ই ও
"""
_VOWEL_SIGNS = "ািীুূৃেৈোৌঁ"
# A verb's root vowel is raised in some tenses: লেখা, লিখছি.
_LOWERED: tuple[dict[str, str], ...] = ({}, {"ি": "ে", "ু": "ো", "উ": "ও"}, {"ে": "া", "এ": "আ"})


def stem_bengali(word: str) -> str:
    """Strip a noun's suffixes. Snowball has no Bengali.

    >>> stem_bengali("ছেলেগুলোকে"), stem_bengali("ছেলে")
    ('ছেল', 'ছেল')
    """
    for layer in (*_NOUN_LAYERS, ("ে",)):
        for suffix in layer:
            rest = word.removesuffix(suffix)
            if rest != word and _can_take(rest, suffix):
                word = rest
                break
    return word.replace("ৎ", "ত")


def _can_take(rest: str, suffix: str) -> bool:
    if sum(character.isalpha() for character in rest) < 2 or rest.endswith("্"):
        return False
    # After a consonant these letters are part of the word itself, as in শহর and সময়.
    return suffix not in ("র", "য়", "য়ে", "তে") or rest[-1] in _VOWEL_SIGNS + "ইউও"


def bengali_lemmas(word: str, frequency: Frequency) -> Iterator[str]:
    """A short noun under its suffix and a conjugated verb's verbal noun, if the list knows them."""
    nouns = (word.removesuffix(suffix) for suffix in _SUFFIXES_OF_SHORT_NOUNS if word.endswith(suffix))
    yield next((noun for noun in nouns if len(noun) >= 2 and frequency(noun) > max(frequency(word), 3)), word)
    bare = word[:-1] if word.endswith(("েই", "েও")) else word.removesuffix("নি")
    endings = [ending for ending in _VERB_ENDINGS.split() if bare.endswith(ending)]
    # After a vowel, the literary forms write the ি that opens an ending as ই: পাইলেন.
    endings += ["ই" + ending for ending in endings if bare.endswith("ই" + ending)]
    verbs = {verb for ending in endings for verb in _verbal_nouns(bare.removesuffix(ending), ending) if frequency(verb)}
    yield from sorted(verbs, key=lambda verb: (-frequency(verb), verb))[:2]


def _verbal_nouns(root: str, ending: str) -> Iterator[str]:
    for vowels in _LOWERED if len(root) >= 2 or root == "হ" else ():
        spelling = root.translate(str.maketrans(vowels))
        if len(root) <= 2 and (root == "হ" or root[-1] in _VOWEL_SIGNS):
            yield spelling + "ওয়া"
        elif root[-1] in _VOWEL_SIGNS:
            yield root[:-1].translate(str.maketrans(vowels)) + "ানো"
        else:
            yield spelling + ("ানো" if ending.startswith("িয়ে") else "া")


BENGALI = Profile(
    code="bn",
    script="BENGALI",
    stemmer=stem_bengali,
    guess_lemmas=bengali_lemmas,
    function_words="""
        তুমি তোমার তোমাকে তোমরা তোমাদের তুই আপনি আপনার আপনাকে সে তার তাকে তারা তাদের তিনি তাঁর তাঁকে তাঁরা ও ওর ওরা এ এর এরা
        এই ওই ঐ সেই এটা এটি ওটা সেটা সেটি তা যে যা যার যারা যিনি নিজের সব সকল কিছু কেউ কোনো কোনও অন্য এক একটি একটা একজন কি
        কী কে কার কাকে কারা কোন কোনটি কোনটা কবে কখন কোথায় কোথা কেন কেমন কিভাবে কীভাবে কত কতটি কতটা কতগুলি কতগুলো কতজন কয়টি
        হয় হয়ে হবে হল হলো হলেন হন হচ্ছে হয়েছে হয়েছিল হয়েছিলেন হওয়া হতে আছে আছেন ছিল ছিলো ছিলেন নেই নয় করা করে করেন করতে
        করেছে করেছিলেন পারে পারেন থেকে জন্য দিয়ে দ্বারা সাথে সঙ্গে মধ্যে কাছে পর পরে পর্যন্ত প্রতি সম্পর্কে এবং আর বা অথবা কিন্তু
        তবে যদি তাহলে যখন তখন তাই না নি হ্যাঁ তো খুব আরও শুধু এখানে সেখানে
    """,
    self_words="আমি আমার আমাকে আমায় আমরা আমাদের আছি ছিলাম",
    small_talk="""
        নমস্কার, হ্যালো, হাই, সালাম, আসসালামু আলাইকুম, সুপ্রভাত, শুভ সকাল, শুভ সন্ধ্যা, শুভ রাত্রি, কেমন আছো, কেমন আছ, কেমন আছেন,
        আপনি কেমন আছেন, তুমি কেমন আছো, কী খবর, কি খবর, ধন্যবাদ, অনেক ধন্যবাদ, হ্যাঁ, জি, না, ঠিক আছে, আচ্ছা, ভালো, দারুণ, ওকে,
        বুঝেছি, দুঃখিত, বিদায়, আবার দেখা হবে
    """,
)
