"""Every bound in the product, with its reason. They count steps or sizes, not seconds."""

import math

FILE_BYTES = 4_000_000
"""Larger source files are generated data; the largest written by hand are a few hundred kilobytes."""

BULKY_BYTES = 50_000_000
"""A notebook stores its plots beside its code, and a lock file a record for each of thousands of packages."""

SYNTAX_DEPTH = 150
"""Nesting that a front end follows. CPython itself stops at 100 blocks and 200 brackets."""

REALIGNING_PARSES = 40
"""Of one file, in search of what to blank where its grammar fails. One unknown statement takes a handful."""

REALIGNING_CHARACTERS = 2_000_000
"""Of all those parses together, which cost about a second."""

REALIGNING_LINES = 30
"""Of one blank. More would lose as much as it brings back."""

LIBRARY_CHARACTERS = 10_000
"""The least that a library's release has, which is also too little to be worth leaving unread."""

BANNER_CHARACTERS = 1_000
"""How far into a release its name and version stand."""

MINIFIED_LINE_CHARACTERS = 400
"""A line of code that nobody wrote. Minifiers that wrap their output do so at 500 or more."""

YAML_ALIASED_NODES = 200_000
"""Values that the aliases in one YAML file may stand for. Large CI and Compose files reach some thousands."""

YAML_NODE_CHARACTERS = 100
"""Characters of a scalar that count as one more value there, since a long text can be repeated too."""

DOCKER_VALUE_CHARACTERS = 200
"""Characters kept of a Dockerfile's variable: enough for an address, while doubling one gains nothing."""

TERRAFORM_STEPS = 1_000_000
"""Values worked out or copied in one folder. Locals that double one another would otherwise never end."""

TERRAFORM_DEPTH = 600
"""Syntax nodes and definitions that one value is followed through. A level of nesting takes about four."""

DUPLICATE_WORK = 3
"""Operations in the least function that is compared with others. An accessor or a wrapper has fewer."""

DUPLICATE_WORDS = 4
"""Words in a text that counts as an operation, as a query does and a key or an address does not."""

DUPLICATE_STATEMENTS = 4
"""Statements in the least function whose copies may be edited. One edit makes a smaller one another."""

DUPLICATE_SHINGLES = 28
"""Different runs of three tokens in the same. Smaller functions are alike by chance."""

DUPLICATE_SIMILARITY = 0.75
"""The share of their shingles that near copies have in common. It allows a changed statement in about ten."""

DUPLICATE_POSTINGS = 32
"""Functions listed under one shingle. One that is more common than this tells little."""

DUPLICATE_TRIES = 4
"""Functions that one is compared with in full: those that share most of its rare shingles."""

FIELD_DEPTH = 4
"""Steps of `a.b["c"].d` that are told apart. `self.request.GET["name"]` takes three."""

FIELDS = 32
"""Keys or positions of one value that are told apart. The rest share one slot."""

CONSTANTS = 16
"""Constants that one value may be, before it counts as unknown. Enough for a list of banned characters."""

FLOWS = 16
"""Flows in one value. With more, the fields of one input stop being told apart."""

GUESSES = 3
"""Assumptions, such as that an unknown call passes its input on, that a flow may rest on. With more, a remote
one is a mere lead, and any other is no longer followed."""

GUESSED_FLOWS = 4
"""Flows in one value that rest on an assumption. The least likely become leads."""

VARIANTS = 4
"""Ways in which one input may reach one value. With more, only what they share is kept."""

GUESSED_VARIANTS = 2
"""The same where each of them is guessed."""

SUMMARY_WEIGHT = 32
"""Fields, at any depth, of a function's result or of an input that it changes, before it is flattened."""

SUMMARY_FLOWS = 12
"""Flows in the same, beyond one for each field, before it is thinned: all but the likeliest become leads."""

FIELD_FLOWS = 4
"""The same for what a class's methods leave in one field, which each method that reads it pays for."""

THIN_WEIGHT = 4
"""Fields in a field of a value that is thinned. A heavier one is flattened."""

MARKS = 12
"""Transforms and checks that one flow remembers. The oldest go first."""

CONTEXT_CHARACTERS = 120
"""Constant text kept on each side of a flow: its start tells the host, and its end the quoting."""

LOOP_PASSES = 3
"""Passes over a loop's body. Data that needs more turns to reach a variable is very rare."""

EFFORT = 1_000
"""Statements run, and fields and flows moved, for one summary. After that its values are thinned, and its
loops go on only for as long as remote input reaches new variables."""

LARGE_CALL_TREE = 150
"""Statements in a function and its callees. Guessed input in an object enters so many only as a lead."""

FRAMEWORK_CALL_TREE = 1_500
"""The same, for an object with input in more than TRACKED_FIELDS, such as an application's or a page's."""

FRAMEWORK_FLOWS = 3
"""Flows that such a function leaves in an object. The others become leads."""

DETAILED_REVISIONS = 2
"""Times that a summary in a cycle is redone for any change. After that, only a new flow or type counts."""

REDRAFTS = (math.inf, math.inf, 6, 2)
"""Times that a summary for input is redone, in a cycle or for shared state, by its effort:
below 4, 32 or 256, or more."""

CALLEES = 24
"""Functions that one call may mean, and each still be told the constants and callbacks that it passes."""

CAPTURES = 6
"""Variables that a closure may capture, and still get a summary for each choice of their types."""

SYMBOLS = 4
"""Names outside the project that a member may stand for. With more, those that lead to no model go."""

CONSTANT_DEPTH = 4
"""Calls in a row that each get a summary for a new constant argument. Beyond that, it counts as unknown."""

QUERIES_PER_STACK = 30
"""Summaries in progress on one thread. A deeper callee goes on in another, so this limits no call chain."""

TRACE_STEPS = 40
"""Steps shown for one flow. A longer one keeps both of its ends."""

CONTEXT_ENTRIES = 20_000
"""Files and folders around a single file with no repository. With more, its folder is not one project."""

DIFF_SECONDS = 180.0
"""The default time limit of a diff, and the one bound on the clock: a gate that hangs stops a team."""

PATCH_LINES = 2_000_000
"""The highest line number that a patch may name. Its file is rebuilt with every line up to that one."""

EXTENSION_DEPTH = 10
"""Nesting in a user's file of rules. The format itself goes six deep."""

EXTENSION_REPEATS = 200
"""Aliases in such a file, and names that one pattern in it may stand for."""

PROOF_START_SECONDS = 60.0
"""To start the audited program and make its database. Code that runs cannot be bounded in steps."""

PROOF_TRY_SECONDS = 10.0
"""For one request or call."""

PROOF_SECONDS = 120.0
"""For all of one finding's."""

PROOF_TRIES = 160
"""Inputs tried for one flow: a dozen payloads in each of a dozen places."""

PROOF_STARTS = 4
"""Each is given the variables for lack of which the one before failed."""

PROOF_FLOWS = 3
"""Flows tried for one finding, the worst first."""

PROOF_MEMORY_BYTES = 2 * 2**30
"""Of the one process in a sandbox, its threads' stacks included."""

PROOF_DISK_BYTES = 256 * 2**20
"""That it may write, in each of its three folders, beyond the copy of the target."""

PROOF_OUTPUT_BYTES = 2**20
"""That it may print, or send in one reply."""

PROOF_COPY_BYTES = 2**30
"""Of the target, without its installed packages. The copy is held in memory."""

SETTINGS_BYTES = 1_000_000
"""The size of a settings or ignore file. The largest in real projects are some tens of kilobytes."""

CODE_LINES = 6
"""Lines of one finding's code that a terminal shows. The start of a long call is enough to know it."""

LINE_CHARACTERS = 240
"""Characters of one line of audited code that a terminal shows. Only generated code has more."""

SARIF_RESULTS = 25_000
"""GitHub refuses a run with more."""

SARIF_FLOW_STEPS = 10_000
"""GitHub refuses a result with more."""

SARIF_GZIP_BYTES = 10_000_000
"""GitHub refuses a file that is larger once compressed."""

VALUE_WEIGHT = 80
"""Fields, at any depth, in one value. A heavier one keeps its own fields and flattens theirs."""

SHARED_DEPTH = 2
"""Steps into a global variable or an instance at which input is kept for other functions to read."""

TRACKED_FIELDS = 2
"""Fields of an argument that are followed each on its own. With more, the whole argument is."""

NEEDS = 16
"""Inputs whose type a summary asks for on behalf of its callees. Its own are never limited."""

PATTERN_STATES = 400
"""States of a regular expression, with its counts written out, that are searched for ambiguity."""

PATTERN_STEPS = 300_000
"""Steps of that search. A pattern that needs more of either is not reported."""

TEMPLATE_DEPTH = 40
"""Nesting of a template's blocks, brackets, includes and macros that is followed."""

TEMPLATE_NODES = 50_000
"""Nodes that are visited for one page. Includes and macros can multiply them without end."""

PYTHON_STACK = 20_000
"""Python frames during an audit: SYNTAX_DEPTH levels of a few frames in QUERIES_PER_STACK functions."""

CHARACTERS_PER_WORKER = 100_000
"""Source for each worker process. Less than this is lowered sooner than a process starts."""

CHARACTERS_PER_SOLVER = 250_000
"""Of one language's source, for each process that solves it. Less is solved before a helper is ready."""

CHARACTERS_IN_ALL_SOLVERS = 60_000_000
"""Each of those holds the whole program, in some 60 bytes a character. This keeps them near 3 GB in all."""

EXCHANGE_SECONDS = 0.004
"""Between two trades of summaries. Each costs what a small summary does. Until it, work may be done twice."""

EXCHANGE_BYTES = 50_000_000
"""Of the summaries that one process sends and receives, all of which it then holds in many times the space.
Django takes a third of this. More come of a large cycle, in which a helper gains little."""

CHARACTERS_PER_BATCH = 60_000
"""Source that a worker is sent at once, so that it seldom waits for the next."""

CACHE_BYTES = 500_000_000
"""Of the cache of analyses. A program takes some 100 bytes a line, so this holds a few very large ones."""

CACHE_WAIT_SECONDS = 0.5
"""For another run to finish writing to the cache. After that, the work is done without it."""

CHAIN_ENDS = 24
"""Names that are read at each end of a chain such as `a.b().c`, which may run through many variables."""

ASSIGNMENTS_READ_BACK = 60
"""That a finder which goes by names follows from one expression. A long chain would cost its square."""

FILES_WORTH_RECALLING = 50
"""A finder with fewer to read leaves the cache alone, since opening and writing it has its own cost."""

FUNCTIONS_WORTH_KEEPING = 300
"""A program with fewer is followed afresh, which takes little beside starting up."""

KEPT_DEPTH = 6_000
"""Of the nesting in a module's summaries, which are written by recursion in C. Past it, they are not kept."""

QUOTED_LINES = 6
"""Lines of code that a finding quotes."""

QUOTED_CHARACTERS = 400
"""Characters quoted from one line."""

ADVISORY_BYTES = 32_000_000
"""One OSV record. Those that list every affected release reach a few megabytes."""

ADVISORY_INFLATION = 100
"""Times its own size that an archive of OSV records may unpack to. JSON text shrinks some tenfold."""

ADVISORY_DOWNLOAD_BYTES = 4_000_000_000
"""One ecosystem's archive. A server that never stops sending must not fill the disk."""

POLICY_LINES = 30
"""Lines in a function that is searched for a setting which it takes both for a list and for a predicate."""

ROUTES_DEPTH = 30
ROUTES_DRAWN = 20_000
"""How deep, and through how many calls, a file that draws routes is read. Its parts may name one another."""

CHECKED_KEYS = 4
"""Sent values that a test which turns nobody away may tie to the user, and still count as a check of each."""

SENT_PARTS = 64
"""Parts of a request that one value on a route may come from. Each helper that reads the fields of such a
value multiplies them, so the deepest go."""

ROUTE_CALL_DEPTH = 5
ROUTE_CALLS = 200
"""How far, and through how many calls, a route is followed for its checks and its records. Past either, no
missing check in it is CONFIRMED."""

SETTABLE_HOPS = 4
"""Calls through which a request's fields are followed. Past them, all are taken to be stored."""

SETTABLE_NESTING = 24
"""Names and calls through which a list of fields or a schema is read. One may refer to itself."""
