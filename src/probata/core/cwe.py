"""The one table of weaknesses: each CWE's name, its OWASP Top 10 category and its family."""

_OWASP_TITLES = {
    "A01:2021": "Broken Access Control",
    "A02:2021": "Cryptographic Failures",
    "A03:2021": "Injection",
    "A04:2021": "Insecure Design",
    "A05:2021": "Security Misconfiguration",
    "A06:2021": "Vulnerable and Outdated Components",
    "A07:2021": "Identification and Authentication Failures",
    "A08:2021": "Software and Data Integrity Failures",
    "A09:2021": "Security Logging and Monitoring Failures",
    "A10:2021": "Server-Side Request Forgery",
}

# MITRE's names, in their short form where they have one. A CWE that OWASP does not list
# stands in the category of its nearest relative that it does.
_NAMES_BY_CATEGORY = {
    "A01:2021": {
        22: "Path Traversal",
        23: "Relative Path Traversal",
        36: "Absolute Path Traversal",
        200: "Exposure of Sensitive Information to an Unauthorized Actor",
        203: "Observable Discrepancy",
        204: "Observable Response Discrepancy",
        215: "Insertion of Sensitive Information Into Debugging Code",
        284: "Improper Access Control",
        285: "Improper Authorization",
        352: "Cross-Site Request Forgery",
        359: "Exposure of Private Personal Information to an Unauthorized Actor",
        377: "Insecure Temporary File",
        441: "Confused Deputy",
        497: "Exposure of Sensitive System Information to an Unauthorized Control Sphere",
        548: "Exposure of Information Through Directory Listing",
        552: "Files or Directories Accessible to External Parties",
        601: "Open Redirect",
        615: "Inclusion of Sensitive Information in Source Code Comments",
        639: "Authorization Bypass Through User-Controlled Key",
        668: "Exposure of Resource to Wrong Sphere",
        732: "Incorrect Permission Assignment for Critical Resource",
        749: "Exposed Dangerous Method or Function",
        862: "Missing Authorization",
        863: "Incorrect Authorization",
        922: "Insecure Storage of Sensitive Information",
        1275: "Sensitive Cookie with Improper SameSite Attribute",
    },
    "A02:2021": {
        261: "Weak Encoding for Password",
        319: "Cleartext Transmission of Sensitive Information",
        321: "Use of Hard-coded Cryptographic Key",
        326: "Inadequate Encryption Strength",
        327: "Use of a Broken or Risky Cryptographic Algorithm",
        328: "Use of Weak Hash",
        329: "Generation of Predictable IV with CBC Mode",
        330: "Use of Insufficiently Random Values",
        337: "Predictable Seed in Pseudo-Random Number Generator",
        338: "Use of Cryptographically Weak Pseudo-Random Number Generator",
        347: "Improper Verification of Cryptographic Signature",
        759: "Use of a One-Way Hash without a Salt",
        760: "Use of a One-Way Hash with a Predictable Salt",
        916: "Use of Password Hash With Insufficient Computational Effort",
    },
    "A03:2021": {
        20: "Improper Input Validation",
        74: "Injection",
        77: "Command Injection",
        78: "OS Command Injection",
        79: "Cross-site Scripting",
        80: "Basic XSS",
        88: "Argument Injection",
        89: "SQL Injection",
        90: "LDAP Injection",
        91: "XML Injection",
        93: "CRLF Injection",
        94: "Code Injection",
        95: "Eval Injection",
        98: "PHP Remote File Inclusion",
        113: "HTTP Request/Response Splitting",
        116: "Improper Encoding or Escaping of Output",
        134: "Use of Externally-Controlled Format String",
        185: "Incorrect Regular Expression",
        470: "Unsafe Reflection",
        564: "SQL Injection: Hibernate",
        621: "Variable Extraction Error",
        643: "XPath Injection",
        644: "Improper Neutralization of HTTP Headers for Scripting Syntax",
        943: "Improper Neutralization of Special Elements in Data Query Logic",
        1336: "Improper Neutralization of Special Elements Used in a Template Engine",
    },
    "A04:2021": {
        73: "External Control of File Name or Path",
        190: "Integer Overflow or Wraparound",
        191: "Integer Underflow",
        209: "Generation of Error Message Containing Sensitive Information",
        213: "Exposure of Sensitive Information Due to Incompatible Policies",
        235: "Improper Handling of Extra Parameters",
        250: "Execution with Unnecessary Privileges",
        252: "Unchecked Return Value",
        256: "Plaintext Storage of a Password",
        257: "Storing Passwords in a Recoverable Format",
        269: "Improper Privilege Management",
        311: "Missing Encryption of Sensitive Data",
        312: "Cleartext Storage of Sensitive Information",
        313: "Cleartext Storage in a File or on Disk",
        390: "Detection of Error Condition Without Action",
        396: "Declaration of Catch for Generic Exception",
        400: "Uncontrolled Resource Consumption",
        409: "Improper Handling of Highly Compressed Data",
        434: "Unrestricted Upload of File with Dangerous Type",
        501: "Trust Boundary Violation",
        522: "Insufficiently Protected Credentials",
        653: "Improper Isolation or Compartmentalization",
        655: "Insufficient Psychological Acceptability",
        665: "Improper Initialization",
        598: "Use of GET Request Method With Sensitive Query Strings",
        693: "Protection Mechanism Failure",
        703: "Improper Check or Handling of Exceptional Conditions",
        730: "Denial of Service",
        770: "Allocation of Resources Without Limits or Throttling",
        789: "Memory Allocation with Excessive Size Value",
        799: "Improper Control of Interaction Frequency",
        807: "Reliance on Untrusted Inputs in a Security Decision",
        840: "Business Logic Errors",
        841: "Improper Enforcement of Behavioral Workflow",
        1021: "Improper Restriction of Rendered UI Layers or Frames",
        1333: "Inefficient Regular Expression Complexity",
    },
    "A05:2021": {
        16: "Configuration",
        477: "Use of Obsolete Function",
        489: "Active Debug Code",
        611: "Improper Restriction of XML External Entity Reference",
        614: "Sensitive Cookie in HTTPS Session Without 'Secure' Attribute",
        776: "XML Entity Expansion",
        827: "Improper Control of Document Type Definition",
        942: "Permissive Cross-domain Policy with Untrusted Domains",
        1004: "Sensitive Cookie Without 'HttpOnly' Flag",
        1188: "Initialization of a Resource with an Insecure Default",
    },
    "A06:2021": {
        1035: "Using Components with Known Vulnerabilities",
        1357: "Reliance on Insufficiently Trustworthy Component",
        1395: "Dependency on Vulnerable Third-Party Component",
    },
    "A07:2021": {
        259: "Use of Hard-coded Password",
        287: "Improper Authentication",
        288: "Authentication Bypass Using an Alternate Path or Channel",
        290: "Authentication Bypass by Spoofing",
        294: "Authentication Bypass by Capture-replay",
        295: "Improper Certificate Validation",
        297: "Improper Validation of Certificate with Host Mismatch",
        304: "Missing Critical Step in Authentication",
        306: "Missing Authentication for Critical Function",
        307: "Improper Restriction of Excessive Authentication Attempts",
        384: "Session Fixation",
        521: "Weak Password Requirements",
        613: "Insufficient Session Expiration",
        620: "Unverified Password Change",
        640: "Weak Password Recovery Mechanism for Forgotten Password",
        798: "Use of Hard-coded Credentials",
        1392: "Use of Default Credentials",
    },
    "A08:2021": {
        345: "Insufficient Verification of Data Authenticity",
        494: "Download of Code Without Integrity Check",
        502: "Deserialization of Untrusted Data",
        565: "Reliance on Cookies without Validation and Integrity Checking",
        829: "Inclusion of Functionality from Untrusted Control Sphere",
        915: "Improperly Controlled Modification of Dynamically-Determined Object Attributes",
        1321: "Prototype Pollution",
    },
    "A09:2021": {
        117: "Improper Output Neutralization for Logs",
        532: "Insertion of Sensitive Information into Log File",
        778: "Insufficient Logging",
    },
    "A10:2021": {
        918: "Server-Side Request Forgery",
    },
}

# Numbers that tools and labels give to one and the same flaw; the first names the family.
# A shared parent is not enough: SQL and NoSQL injection stay apart, as do code and template injection.
_FAMILIES = (
    (22, 23, 36, 73),
    (78, 77, 88),
    (79, 80),
    (89, 564),
    (94, 95),
    (113, 644),
    (190, 191),
    (203, 204),
    (256, 257, 261),
    (295, 297),
    (307, 799),
    (312, 313),
    (327, 326, 328, 759, 760, 916),
    (330, 337, 338),
    (400, 409, 730, 770, 789, 1333),
    (489, 215),
    (611, 776, 827),
    (643, 91),
    (798, 259, 321, 1392),
    (862, 285, 639, 863),
    (915, 1321),
    (1395, 1035),
)

_CATEGORY = {cwe: code for code, names in _NAMES_BY_CATEGORY.items() for cwe in names}
_FAMILY = {cwe: members[0] for members in _FAMILIES for cwe in members}


def name(cwe: int) -> str:
    """The weakness's name, or `CWE-N` when the table lacks it."""
    return _NAMES_BY_CATEGORY[_CATEGORY[cwe]][cwe] if cwe in _CATEGORY else f"CWE-{cwe}"


def owasp(cwe: int) -> str:
    """The OWASP Top 10 category, such as `A03:2021`. Empty when the table lacks the weakness."""
    return _CATEGORY.get(cwe, "")


def owasp_title(code: str) -> str:
    """The title of an OWASP Top 10 category, such as `Injection`. Empty for any other code."""
    return _OWASP_TITLES.get(code, "")


def family(cwe: int) -> int:
    """The CWE that stands for this one's family. One without relatives is its own family."""
    return _FAMILY.get(cwe, cwe)


def related(a: int, b: int) -> bool:
    return family(a) == family(b)
