"""Random schemes in the steps language, with requests for them, written from docs/spec/steps.md."""

import re


def forms(text):
    return [form.strip() for form in re.split(r" ; |\n", text) if form.strip()]


# In a form, <kind> stands for an expression of that kind, and <kind:names> for one that may also read those names.
LEAVES = {
    "small": forms("0 ; 1 ; 2 ; 3 ; 4 ; 5 ; 8 ; 1 ; 2 ; -1 ; -2 ; True"),
    "int": forms("""0 ; 1 ; -1 ; 7 ; -7 ; 10 ; 0xff ; 256 ; -128 ; -129 ; 1e8 ; 6.0 ; False ; 9007199254740991
        9007199254740992 ; 9007199254740993 ; -9007199254740995 ; 18446744073709551616 ; 1e21
        1e23 ; 1e308 ; 1e309"""),
    "exact": forms("""0.5 ; 1.5 ; 2.5 ; -0.5 ; -1.5 ; -2.5 ; 0.125 ; -0.375 ; 1.005 ; 2.675 ; 0.1 ; 0.99 ; 99.995 ; 1e-7
        (1 / 3) ; (-22 / 7) ; 1e-320 ; 5e-324 ; 2.4703282292062327e-324 ; 2.4703282292062328e-324 ; (3 / 2 ** 1075)
        2.2250738585072011e-308 ; (1 + 2 ** -53) ; (1 + 3 * 2 ** -53) ; (1 + 2 ** -53 + 2 ** -300)
        (2 ** 1024 - 2 ** 970) ; (2 ** 1024 - 2 ** 970 - 0.5) ; 4503599627370496.5"""),
    "bool": forms("True ; False"),
    "text": forms(r""""" ; "a" ; "b" ; "ab" ; "abab" ; "a,b,,c" ; "," ; "Zz" ; "éÉßİ"
        "\U0001f3b2" ; "a\U0001f3b2b\U0001f3b3"
        "\uffff" ; "\ufeffa" ; "\x00" ; "1" ; "__proto__" ; "10" ; "-101" ; "+7" ; "fF" ; "0x1f" ; "1_0" ; " 1" ; "1\n"
        "٣" ; "1.5" ; ".5" ; "-5." ; "." ; "1e-7" ; "1E+3" ; "5.e1" ; "e1" ; "1/2" ; "nan" ; "-0"
        "00 ff" ; "--1" """),
    "bytes": forms("""unhex("") ; unhex("00") ; unhex("ff00a5") ; unhex("efbbbf61") ; unhex("f09f8e61e282")
        unhex("eda080c080f4908080") ; utf8("ab")"""),
    "nums": forms("[] ; [0] ; [1, 2, 3] ; (3, 1, 2, 1) ; [0.5, True, double(1), 1] ; [1, 2, 2, 2, 5, 8]"),
    "texts": forms(r"""[] ; ["b", "a", "ab"] ; ["\U0001f3b2", "\uffff", ""]"""),
    "rows": forms("[] ; [[1, 2], [1, 1], [0, 3]] ; [[2, 0]]"),
    "table": forms("""{} ; {"a": 1, "b": 2} ; {"b": 2, "a": 1} ; {1: 5, "1": 6, 0.5: 7, 0: 8} ; {"a": None}"""),
    "null": ["None"],
}
LEAVES["num"] = LEAVES["int"] + LEAVES["exact"] + [f"double({exact})" for exact in LEAVES["exact"]]
LEAVES["key"] = forms(""""a" ; "b" ; "1" ; 0 ; 1 ; 0.5 ; (2 / 2) ; True""")
SEQUENCES = ("text", "bytes", "nums", "texts", "rows")

BRANCHES = {
    "small": forms("(<int> % 5) ; (<int> % 7 - 3) ; len(<items>) ; (<small> + <small>)"),
    "int": forms("""<small> ; (<int> + <int>) ; (<int> - <int>) ; (<int> * <int>)
        (<exact> // <exact>) ; (<int> // <int>)
        (<int> % <int>) ; (<int> << <small>) ; (<int> >> <small>) ; (<int> >> <int>) ; (<int> & <int>) ; (<int> | <int>)
        (<int> ^ <int>) ; (<bool> & <bool>) ; (-<int>) ; floor(<num>) ; ceil(<num>) ; half_up(<num>) ; half_even(<num>)
        comb(<int>, <small>) ; comb(<small>, <small>) ; index(<nums>, <small>) ; index(<text>, <text>)
        index(<bytes>, <bytes>) ; bisect(<nums>, <num>) ; bisect(<texts>, <text>) ; bisect(<items>, <small>)
        bits(<bytes>, <small>, <small>) ; bits(sha256(<text>), <int> % 200, count=<int> % 60) ; <bytes>[<small>]
        integer(<text>) ; integer(<text>, 2) ; integer(<text>, base=16) ; integer(<int>) ; integer(<text>, <small>)
        integer(text(<int>)) ; sum([<bool:x> for x in <nums>])"""),
    "exact": forms("""<int> ; (<exact> + <exact>) ; (<exact> - <exact>) ; (<exact> * <exact>) ; (<exact> / <exact>)
        (<exact> % <exact>) ; ((<exact>) ** <small>) ; floor(<num>, <small>) ; ceil(<num>, places=<small>)
        half_up(<num>, <small>) ; half_even(<num>, <small>) ; half_even(<num>, 59 + <small>) ; shortest(<num>)
        significant(<num>, <small>) ; significant(<num>, <int> % 70) ; decimal(<text>) ; decimal(<num>)
        decimal(text(<num>)) ; rounded(<num>, <small>) ; rounded(<num>, 2, 8) ; approximately(<exact>, 1e-14)"""),
    "num": forms("""<exact> ; double(<num>) ; sqrt(<num>) ; (<num> + <num>) ; (<num> - <num>) ; (<num> * <num>)
        (<num> / <num>) ; (<num> // <num>) ; (<num> % <num>) ; ((<num>) ** <small>) ; ((<num>) ** double(<small>))
        ((<small>) ** <num>) ; (double(<num>) ** (<int> % 80 - 40)) ; (-<num>) ; abs(<num>) ; min(<num>, <num>)
        max(<num>, <num>, <num>) ; min(<nums>) ; max(<nums>, key=lambda x: <num:x>) ; min(<nums>, key=abs)
        min(<num>, <num>, key=floor) ; sum(<nums>) ; sum(<items>, start=<num>) ; prod(<nums>) ; first(<nums>)
        first(<items>, <num>) ; <nums>[<small>] ; <table>[<key>] ; <table>.a ; <rows>[<small>][<small>]"""),
    "bool": forms("""(not <any>) ; (<num> == <num>) ; (<any> == <any>) ; (<any> != <any>) ; (<any> is None)
        (<any> is not None) ; (<num> < <num>) ; (<num> <= <num>) ; (<num> > <num>) ; (<num> >= <num>)
        (<small> < <small> <= <num>) ; (<small> == <small> != <num>) ; (<text> < <text>) ; (<text> >= <text>)
        (<bytes> < <bytes>) ; (<nums> <= <nums>) ; (<rows> > <rows>) ; (<texts> < <texts>) ; (<nums> == <nums>)
        (<table> == <table>) ; (<num> in <nums>) ; (<any> not in <items>) ; (<text> in <text>) ; (<bytes> in <bytes>)
        (<key> in <table>) ; (<nums> in <rows>) ; any(<items>) ; all(<items>)"""),
    "text": forms("""text(<num>) ; text(<text>) ; hex(<bytes>) ; lossy_text(<bytes>) ; lower(<text>) ; upper(<text>)
        join(<texts>) ; join(<items>, separator=<text>) ; <text>[<small>] ; <texts>[<small>]
        max(<texts>) ; min(<text>)
        max(<texts>, key=len)"""),
    "bytes": forms("""utf8(<text>) ; utf8(<bytes>) ; unhex(<text>) ; sha256(<text>) ; sha512(<bytes>)
        hmac_sha256(<text>, <bytes>) ; hmac_sha512(<bytes>, <text>) ; to_bytes(<int>, <small>) ; to_bytes(<int>, 9)"""),
    "nums": forms("""[<num>, <num>] ; (<small>, <small>, <small>) ; range(<small>) ; range(<small>, <small>)
        range(<small>, <small>, <small>) ; range(1e20, 1e20 + 9, step=<small>) ; reversed(<nums>) ; reversed(<bytes>)
        sorted(<nums>) ; sorted(<nums>, reverse=<bool>) ; sorted(<nums>, key=lambda x: <small:x>, reverse=<any>)
        swap(<nums>, <small>, <small>) ; [<num:x> for x in <nums>] ; [<num:x> for x in <bytes> if <bool:x> if <any:x>]
        [<num:x,y> for x in <nums> for y in <nums:x>] ; [<num:x,y> for x, y in <rows>] ; sum(<rows>, [])
        [<num:x,y,z> for z, (x, y) in enumerate(<rows>)]"""),
    "texts": forms("""[<text>, <text>] ; split(<text>, <text>) ; sorted(<texts>) ; sorted(<text>, reverse=True)
        reversed(<items>) ; sorted(<items>) ; swap(<items>, <small>, <small>) ; [text(x) for x in <table>]
        [x for x in <items>] ; [y + x for x, y in <texts>] ; sorted(<texts>, key=len)"""),
    "rows": forms("""[<nums>, <nums>] ; zip(<nums>, <nums>) ; zip(<items>) ; zip(<nums>, <bytes>, <nums>)
        enumerate(<nums>) ; enumerate(<items>, start=<num>) ; combinations(<nums>[:6], <small>)
        combinations(<bytes>[:4], 2) ; sorted(<rows>) ; sorted(<rows>, key=sum)"""),
    "table": forms("{<key>: <num>, <key>: <any>} ; {x: <num:x> for x in <nums>} ; {text(x): y for x, y in <rows>}"),
    "key": forms("<small> ; <text> ; <exact>"),
    "null": ["first([])"],
}
ON_SEQUENCES = forms("""(<it> + <it>) ; (<it> * <small>) ; (<small> * <it>) ; <it>[<small>:] ; <it>[:<int>]
    <it>[<small>:<small>] ; <it>[::<small>] ; <it>[<int>:<small>:<int>] ; <it>[None:<small>:-1]""")
ON_ANYTHING = forms("(<it> if <any> else <it>) ; (<it> and <it>) ; (<it> or <it> or <it>) ; assume(<it>, <it>)")
UNIONS = {"any": list(LEAVES), "items": [*SEQUENCES, "table"]}

# No field's type shows all of a value, so each kind is looked at in several ways: a type, and a form that reads `v`.
NUMBER_VIEWS = [
    ("decimal", "v"),
    ("integer", "v"),
    ("boolean", "v"),
    ("decimal", "significant(v, 60)"),
    ("decimal", "floor((v * 0 + 1) / 10, 30)"),  # This tells a double from an exact number.
]
VIEWS = dict.fromkeys(["int", "exact", "num", "bool"], NUMBER_VIEWS) | {
    "text": [("text", "v"), ("integer", "len(v)")],
    "bytes": [("text", "hex(v)"), ("text", "v")],
    "nums": [(["decimal"], "[significant(x, 60) for x in v]"), (["integer"], "v"), (["boolean"], "v")],
    "texts": [(["text"], "v"), (["decimal"], "v")],
    "rows": [([["decimal"]], "v"), ([["integer"]], "v")],
    "table": [(["text"], "[text(x) for x in v]"), (["decimal"], "[v[x] for x in v]")],
}

# A param's kind in the steps, its declaration, values that it takes, and values that it refuses.
PARAMS = [
    ("small", {"type": "integer", "min": -1, "max": 4}, [-1, 0, 2, 4], [-2, 5, "1", True]),
    ("int", {"type": "integer"}, [0, -(2**53) + 1, 2**53 - 1], [2**53, [1]]),
    ("exact", {"type": "decimal", "places": 2, "max": 100}, ["0", "1.500", "007.25", "100"], ["-0", "1.005", "101", 1]),
    ("exact", {"type": "decimal", "min": "-2.5"}, ["-2.5", "-0", "0." + "3" * 60], ["-2.51", "+1", "1e2", "1.", "-"]),
    ("small", {"type": "choice", "choices": [1, 3]}, [1, 3], [2, "1", True]),
    ("text", {"type": "choice", "choices": ["a", "1"]}, ["a", "1"], [1, "A"]),
    ("text", {"type": "text", "min": 1, "max": 2}, ["ff", "🎲🎲", "x"], ["", "abc", 1]),
    ("bool", {"type": "boolean"}, [True, False], [0, "true"]),
    ("nums", {"type": "integer", "list": {"min": 1, "max": 3}}, [[1], [2, 2, 0]], [[], [1] * 4, 1, [True]]),
    ("nums", {"type": "decimal", "list": {"distinct": True}}, [[], ["1", "0.5"]], [["1", "1.0"], [1]]),
    ("texts", {"type": "text", "list": {"distinct": True}}, [["a", "A"], []], [["a", "a"], "a"]),
]
DRAWS = [
    ("small", "draw(<size>)"),
    ("small", "draw(3) + draw(<size>)"),
    ("small", "draw(1 + <small>)"),
    ("small", "draw(<size>) if <bool> else 0"),
    ("small", "draw(<size>, cursor=<small>) - draw(2)"),
    ("nums", "[draw(<size>) for x in range(<small> * 3)]"),
    ("nums", "sorted([1, 2, 3], key=lambda x: draw(4))"),
    ("nums", "take(<small>, range(6))"),
    ("nums", "take(<small>, <nums>, <small>)"),
    ("texts", "take(1, <text>)"),
]
SEED_STEPS = [
    ("bytes", "digest()"),
    ("bytes", "digest(<small>)"),
    ("bytes", "unhex(server_seed)"),
    ("text", "client_seed"),
    ("int", "nonce"),
]
BLOCKS = [
    "c = <num:a,b>\nreturn <num:a,b,c>",
    "if <bool:a>:\n  return <num:a,b>\nelif <any:b>:\n  c = <num:a>\nelse:\n  b, a = a, b\nreturn <num:a,b,c>",
    "for x in <nums:a>:\n  if <bool:x,a>:\n    break\n  b = <num:x,b>\nreturn <num:b,x>",
    "for x, y in <rows:a>:\n  for c in range(3):\n    if c == x:\n      break\n    if <bool:c,y>:\n      return c + y",
    "c = [<num:a,b> for a in <nums:a>]\nreturn a + sum(c)",
    "return a + draw(<size>) if <bool:b> else b",
]
SEEDS = ["", "00ff", "A1b2", "c3" * 70, "é🎲", "{nonce}"]


class Writer:
    """Writes expressions over the names that it has been told of. A share of their parts are of any type at all."""

    def __init__(self, random, mistakes, leaf="({})"):
        self.random, self.mistakes, self.leaf = random, mistakes, leaf
        self.names = {kind: [] for kind in LEAVES}
        self.calls = {kind: [] for kind in LEAVES}
        self.sizes = ["2"]

    def fill(self, form, depth, local=()):
        def part(found):
            kind, _, names = found[1].partition(":")
            return self.write(kind, depth, (*local, *filter(None, names.split(","))))

        return re.sub(r"<([a-z]+(?::[a-z,]+)?)>", part, form)

    def write(self, kind, depth, local=()):
        random = self.random
        if kind == "size":
            return random.choice(self.sizes)
        if random.random() < self.mistakes:
            kind = "any"
        kind = random.choice(UNIONS.get(kind, [kind]))
        if depth <= 0 or random.random() < 0.3:
            names = self.names[kind] + list(local if kind in ("small", "int", "exact", "num") else ())
            if names and random.random() < 0.6:
                return random.choice(names)
            return self.leaf.format(random.choice(LEAVES[kind]))
        return self.fill(self.branch(kind), depth - 1, local)

    def branch(self, kind):
        groups = [BRANCHES[kind]] * 6 + [ON_ANYTHING] + [ON_SEQUENCES] * 2 * (kind in SEQUENCES)
        groups += [self.calls[kind]] * 4 * bool(self.calls[kind])
        return self.random.choice(self.random.choice(groups)).replace("<it>", f"<{kind}>")


def expressions(random):
    """Give a scheme of many expressions, and a request for each view of each. One's mistake hides no other."""
    writer, kind = Writer(random, random.choice([0, 0, 0.1, 0.3]), "late({})"), random.choice(list(VIEWS))
    written = [writer.fill(writer.branch(kind), random.randrange(3)) for _ in range(25)]
    # A mistake among constants would refuse the whole file, so `late` makes each leaf rest on the seed.
    lines = ["def late(x): return [x, server_seed][0]", "def pick():"]
    lines += [*(f"  if which == {at}: return {one}" for at, one in enumerate(written)), "v = pick()"]
    lines += [f"view_{at} = {form} if view == {at} else None" for at, (_, form) in enumerate(VIEWS[kind])]
    definition = {
        "commitment": {"hash": "sha256", "input": "{server_seed}"},
        "params": {"which": {"type": "integer"}, "view": {"type": "integer"}},
        "steps": "\n".join(lines),
        "outcome": {f"view_{at}": field for at, (field, _) in enumerate(VIEWS[kind])},
    }
    chosen = [{"which": which, "view": view} for which in range(len(written)) for view in range(len(VIEWS[kind]))]
    return definition, [("round", {"server_seed": "", "params": params}) for params in chosen]


def hashing(random, params):
    """Give a commitment and a stream, whose templates may name these params."""

    def placeholder(name):
        return "{" + name + random.choice(["", "", "", "", ":unhex", ":sha256"]) + "}"

    def hashed(field, rest):
        name, seed = random.choice(["sha256", "sha512"]), placeholder("server_seed")
        rest += placeholder(random.choice(params)) if params and random.random() < 0.3 else ""
        return random.choice([{"hash": name, field: f"{seed}é{rest}"}, {"hmac": name, "key": seed, field: rest}])

    bits = random.choice([4, 8, 12, 20, 32, 52, 64, 132, 256])
    mappings = ["scale", "scale-binary64", "modulo", "modulo-reject", "modulo-reject-max"] + ["scale-max"] * (
        bits <= 52
    )
    tail = random.choice([":{nonce}:{cursor}"] * 4 + ["{cursor}-{cursor}", ":{nonce}"])
    stream = hashed("message", placeholder("client_seed") + tail) | {
        "words": random.choice(["continuous", "digest-per-draw"]),
        "word_bits": bits,
        "mapping": random.choice(mappings),
        "shuffle": random.choice(["remove", "swap-forward", "swap-backward"]),
    }
    if "cursor" in tail and random.random() < 0.3:
        stream["first_cursor"] = random.randrange(12)
    if "hmac" in stream and random.random() < 0.2:
        stream["empty_key"] = "skip"
    if stream["words"] == "digest-per-draw" and "reject" in stream["mapping"]:
        stream["exhausted"] = random.choice(["next-digest", "refuse", "highest"] + ["leftover"] * (256 % bits > 0))
    return hashed("input", random.choice(["salt", "salt", ":{nonce}", "{client_seed}:{cursor}"])), stream


def declare(random, writer):
    """Give some params' declarations, and tell the writer of them."""
    chosen = dict(zip(["p", "q", "class"], random.sample(PARAMS, random.randrange(4)), strict=False))
    declared = {}
    for name, (kind, declaration, good, _) in chosen.items():
        spelt = name.replace("class", "class_")
        declared[name] = declaration | random.choice(
            [{}, {"optional": True}, {"optional": True}, {"default": good[-1]}]
        )
        writer.names[kind].append(spelt)
        writer.calls["bool"].append(f"given({spelt})")
        writer.calls[kind].append(f"({spelt} if given({spelt}) else <{kind}>)")
    return chosen, declared


def statements(random, writer):
    """Give the lines of some functions, steps and requirements, and the fields of their outcome."""
    lines, outcome = [], {}
    drawing_at = random.randrange(3)
    for at in range(random.randrange(3, 7)):
        choice = 1 if at == drawing_at else random.random()
        if choice < 0.15:
            block = writer.fill(random.choice(BLOCKS), 1).replace("\n", "\n  ")
            lines.append(f"def f{at}(a, b):\n  {block}")
            writer.calls["num"] += [f"f{at}(<small>, <num>)", f"f{at}(f{at}(1, 2), <small>)"]
        elif choice < 0.25:
            lines.append(writer.fill('require(<bool> or <any>, "why")', 1))
        else:
            kind = random.choice(["num", "num", *VIEWS])
            plain = [(kind, writer.branch(kind))]
            kind, form = random.choice(plain if choice < 0.7 else SEED_STEPS if choice < 0.76 else DRAWS)
            lines.append(f"s{at} = {writer.fill(form, 1)}")
            writer.names[kind].append(f"s{at}")
            writer.calls["bool"].append(f"given(s{at})")
            outcome[f"v{at}"], view = VIEWS.get(kind, NUMBER_VIEWS)[0]
            lines.append(f"v{at} = " + re.sub(r"\bv\b", f"s{at}", view))
    return lines, outcome


def wheel(random, writer):
    """Give steps whose multiplier rests on the total of their draws, or nearly so."""
    drawn = random.choice(["draw(<size>)", "draw(1000 + <small>)", "[draw(2 + x % 3) for x in range(<small> * 2)]"])
    total = random.choice(["sum(drawn)"] * 5 + ["len(drawn)"]) if drawn.startswith("[") else "drawn"
    pays = random.choice(["x % 3 * 0.5", "x - 2", "double(x) / 3", "floor(<num:x>, 2)", "<bool:x>", "x or None"])
    lines = [f"drawn = {drawn}", f"x = {total}", f"multiplier = {pays}", 'require(<bool> or <any>, "why")']
    return [writer.fill(line, 1) for line in lines], {"multiplier": "decimal"}


def requests(random, chosen, stream):
    """Give a request for each op, with inputs of which a few are invalid."""

    def mostly(good, bad):
        return random.choice(good if random.random() < 0.95 else bad)

    params = {name: mostly(good, bad) for name, (_, _, good, bad) in chosen.items() if random.random() < 0.85}
    # The spec leaves open which wrong params the ops that only hash will notice.
    hashed = {"params": {name: random.choice(chosen[name][2]) for name in params}}
    params = {"params": params | mostly([{}], [{"unknown": 1}])}
    seeds = {
        "server_seed": mostly(SEEDS[:4], SEEDS),
        "client_seed": mostly(SEEDS[:4], [*SEEDS, None]),
        "nonce": mostly(["0", "+007", str(2**64 - 1), str(random.randrange(9999))], ["-1", str(2**64), None]),
    }
    seeds = {name: seed for name, seed in seeds.items() if seed is not None} | params
    size = 64 if "sha512" in stream.values() else 32
    digests = [random.choice([random.randbytes(size), b"\xff" * size]).hex() for _ in range(random.randrange(4))]
    claim = random.choice([{}, {"v0": "1"}, {"v1": 0}, {"v2_sorted": ["1", 0]}, {"v0_sorted": []}])
    spell = random.choice([int, int, str])
    return [
        ("commit", seeds | hashed),
        ("digest", seeds | hashed | {"cursor": mostly([0, 1, 2**53 - 1], [-1])}),
        ("round", seeds),
        ("verify", seeds | {"claim": claim, "commitment": mostly([None], [""])}),
        ("map", params | {"digests": digests + mostly([[]], [["00"]])}),
        ("odds", params),
        *(
            ("settle", params | {"values": [spell(mostly([0, 1], [-1, 2, 3, 9])) for _ in range(count)]})
            for count in range(7)
        ),
    ]


def game(random):
    """Give a whole scheme, with params and a stream, and requests for every op."""
    writer = Writer(random, random.choice([0, 0, 0, 0.05]))
    chosen, declared = declare(random, writer)
    texts = [
        name for name, one in declared.items() if one["type"] in ("text", "choice", "integer") and "list" not in one
    ]
    commitment, stream = hashing(random, texts)
    bits = stream["word_bits"]
    writer.sizes = ["1", "2", "3", "6", "9", "15", f"2 ** {bits}", f"2 ** {bits - 1} + 1"]
    lines, outcome = random.choice([statements] * 4 + [wheel])(random, writer)
    if "take(" not in "".join(lines):
        del stream["shuffle"]
    definition = {"commitment": commitment, "stream": stream, "params": declared, "steps": "\n".join(lines)}
    return definition | {"outcome": outcome}, [one for _ in range(3) for one in requests(random, chosen, stream)]
