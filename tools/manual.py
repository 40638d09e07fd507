"""What `help` says about each action. Every turn pays for the schemas, so the detail is kept here."""

from __future__ import annotations

_FILTERS = "category, min_trust, limit (up to 100), offset"
_DETAILS = "category, tags, keywords, entities, origin, valid_from, expires"

STORE_ACTIONS = {
    "add": f"content; {_DETAILS}, supersedes (the id it replaces), dates ('keep' leaves \"tomorrow\" undated). "
    "Stores one lasting fact. keywords are other words to find it by; entities are the names it is about; origin is "
    "said, confirmed or inferred; expires is the future day on which it stops being true. Days are YYYY-MM-DD.",
    "search": f"query; {_FILTERS}, as_of (a past day), explain. The best matches in any word form or language. "
    "A blank query lists.",
    "probe": f"entity; {_FILTERS}. All facts about one name.",
    "related": f"entity; {_FILTERS}. The facts about a name, then those that share another name with them.",
    "reason": f"entities; {_FILTERS}. Facts that involve all of the names.",
    "list": f"{_FILTERS}, as_of, order (trust, weakest, newest, oldest, updated, most_used, least_used). "
    "Page with offset until total.",
    "change": f"fact_id, content; {_DETAILS}. The old text was true and no longer is; it stays in the history. "
    "Also resumes an ended fact.",
    "correct": "fact_id and content, valid_from or both; keywords, entities, origin. The old text was never true.",
    "end": "fact_id; valid_to. It is no longer true, and nothing replaces it.",
    "revert": "fact_id. Undoes the latest change, correction or end.",
    "update": "fact_id; content (as correct), category, tags, keywords, entities, expires, trust_delta.",
    "merge": "fact_id (the keeper), from (up to 20 ids); keywords, expect ({fact_id: version_id} as you read them). "
    "Folds duplicates into one. Cannot be undone.",
    "forget": "fact_id. Erases a fact and its history from the file, for good.",
    "remove": "fact_id. The same as forget.",
    "history": "fact_id. Every version, with its dates and source.",
    "contradict": f"query, entities, {_FILTERS}. Pairs of facts that cannot both be true.",
    "review": "query, entities, limit, offset. Weak, unused and duplicate facts, and doubtful names. Changes nothing.",
    "enrich": "limit, offset. Facts without keywords, the most used first. Follow with update.",
    "export": f"{_FILTERS}, order. The facts as Markdown.",
    "entities": "status (all, established, provisional), limit, offset. The known names.",
    "alias": "entity, content (its other name). Joins two names.",
    "rename": "entity, content (the new name). The old one stays as an alias.",
    "split": "entity (an alias). Makes it a name of its own again.",
    "delete_entity": "entity, or entities. Erases wrong names; their facts stay.",
    "rebuild_entities": "No arguments. Guesses all links between facts and names again.",
    "stats": "No arguments. Counts, and anything that is wrong.",
    "help": "query (an action; all if absent).",
}
