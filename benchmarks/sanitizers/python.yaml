file: probes.py
install: |
  python3 -m venv libraries
  libraries/bin/pip install --quiet --no-compile bleach==6.4.0 bottle==0.13.5 Django==5.2.20 djangorestframework==3.18.3 \
    Flask==3.1.3 Jinja2==3.1.6 ldap3==2.9.1 lxml_html_clean==0.4.9 markdown2==2.5.6 MarkupSafe==3.0.4 mistune==3.4.0 \
    nh3==0.3.8 pathvalidate==3.3.1 pymongo==4.20.3 PyMySQL==1.2.4 python-slugify==10.0.1 tornado==6.6.2 \
    validators==0.36.0 web-py==0.76 Werkzeug==3.1.9 marshmallow==4.4.0 pydantic==2.14.4 graphene==3.4.3
run: libraries/bin/python -W ignore probes.py
always: "True"
imports: |
  import base64, binascii, datetime, decimal, enum, fractions, html, ipaddress, json, os, pathlib, pipes, re, shlex
  import time, urllib.parse, uuid, xml.sax.saxutils
  import bleach, bottle, bson, flask, graphene, jinja2, ldap3.utils.conv, ldap3.utils.dn, lxml_html_clean, markdown2
  import markupsafe, marshmallow, mistune, nh3, pathvalidate, pydantic, pymysql.converters, slugify, tornado.escape
  import validators, web, werkzeug.security, werkzeug.utils
  import django.conf, django.forms, django.template.defaultfilters, django.utils._os, django.utils.html, django.utils.text
audited:
  each: |
    def probe_NUMBER():
        x = flask.request.args["x"]
        if CHECK:
            os.system(RESULT)
executed:
  start: |
    import sys
    django.conf.settings.configure(USE_I18N=False)
    django.setup()
    import rest_framework.serializers
    jinja = lambda source, x: jinja2.Template("{{ %s }}" % source, autoescape=False).render(x=x)
    filters = django.template.defaultfilters.register.filters
  each: |
    def probe_NUMBER(x):
        return RESULT if CHECK else None
  end: |
    for line in sys.stdin:
        number, given = line.split()
        try:
            result = globals()[f"probe_{number}"](bytes.fromhex(given).decode())
        except Exception:
            result = None
        print("-" if result is None else (result if isinstance(result, bytes) else str(result).encode()).hex())

probes:
  # Values with no free text.
  - {names: ["{,type:}builtins.{int,float,complex}", "{,type:}{decimal.Decimal,fractions.Fraction}", type:builtins.bool], samples: ["12", "1e1"], frame: '^\(|j\)$'}
  - {names: "{,type:}uuid.UUID", samples: &uuid [12345678-1234-4234-8234-123456789abc]}
  - {names: datetime.date.fromisoformat, samples: &date ["2020-01-02"]}
  - {names: datetime.datetime.fromisoformat, samples: &moment ["2020-01-02T03:04", "2020-01-0203:04"]}
  - {names: datetime.time.fromisoformat, samples: &time ["03:04"]}
  - {names: datetime.datetime.strptime, gives: 'NAME(x, "%Y")', checks: 'NAME(x, "%Y")', samples: ["2020"]}
  - {names: time.strptime, checks: 'NAME(x, "%Y")', samples: ["2020"]}
  - {names: ["builtins.{int,float}", decimal.Decimal, fractions.Fraction], checks: NAME(x), samples: ["12"]}
  # These checks admit a little more than they should: braces, brackets, and any one character before a time.
  - {names: [uuid.UUID, validators.uuid], checks: NAME(x), samples: *uuid, frame: '[{}]'}
  - {names: datetime.datetime.fromisoformat, checks: NAME(x), samples: *moment, frame: '(?<=\d).(?=\d)'}
  - {names: builtins.complex, checks: NAME(x), samples: ["1", "(1", "1j"], frame: '[()]'}
  - {names: datetime.date.fromisoformat, checks: NAME(x), samples: *date}
  - {names: datetime.time.fromisoformat, checks: NAME(x), samples: *time}
  - {names: "type:datetime.{date,datetime}", gives: NAME.fromisoformat(x), samples: *date}
  - {names: type:datetime.time, gives: NAME.fromisoformat(x), samples: *time}
  - {names: type:datetime.timedelta, gives: NAME(float(x)), samples: ["12"]}
  - {names: "type:enum.{Enum,StrEnum}", gives: 'NAME("Choice", {"ab": "ab"})(x)'}
  - {names: "type:enum.{IntEnum,Flag,IntFlag}", gives: 'NAME("Choice", {"ab": 1})[x]'}
  - {names: "{,type:}ipaddress.IPv4{Address,Network,Interface}", samples: [10.0.0.1, 10.0.0.08]}
  - {names: bson.ObjectId, gives: NAME(x), checks: NAME(x), samples: [0123456789abcdef01234567]}
  - {names: "*.{isdigit,isdecimal,isnumeric}", checks: x.LAST(), samples: ["12"]}
  - {names: "*.{isalnum,isalpha,isidentifier}", checks: x.LAST()}

  # The fields of forms and schemas.
  - {names: "type:django.forms.{Integer,Float,Decimal,Boolean}Field", gives: &form NAME().clean(x), samples: ["1"]}
  - {names: "type:django.forms.{Date,DateTime}Field", gives: *form, samples: *date}
  - {names: type:django.forms.TimeField, gives: *form, samples: *time}
  - {names: "type:django.forms.{UUID,Slug}Field", gives: *form, samples: *uuid}
  - {names: type:django.forms.GenericIPAddressField, gives: *form, samples: &address [10.0.0.1, "fe80::1", "fe80::1%a"]}
  - {names: "type:django.forms.{,Typed}ChoiceField", gives: 'NAME(choices=[("ab", "")]).clean(x)'}
  - {names: type:django.forms.MultipleChoiceField, gives: 'NAME(choices=[("ab", "")]).clean([x])[0]'}
  - {names: "type:rest_framework.serializers.{Integer,Float,Boolean}Field", gives: &field NAME().run_validation(x), samples: ["1"]}
  - {names: type:rest_framework.serializers.DecimalField, gives: "NAME(9, 2).run_validation(x)", samples: ["1"]}
  - {names: "type:rest_framework.serializers.{Date,DateTime}Field", gives: *field, samples: *date}
  - {names: type:rest_framework.serializers.TimeField, gives: *field, samples: *time}
  - {names: "type:rest_framework.serializers.{UUID,Slug}Field", gives: *field, samples: *uuid}
  - {names: type:rest_framework.serializers.IPAddressField, gives: *field, samples: *address}
  - {names: type:rest_framework.serializers.ChoiceField, gives: 'NAME(["ab"]).run_validation(x)'}
  - {names: type:rest_framework.serializers.MultipleChoiceField, gives: 'min(NAME(choices=["ab"]).run_validation([x]))'}
  - {names: "type:marshmallow.fields.{Int,Integer,Float,Decimal,Bool,Boolean}", gives: &schema NAME().deserialize(x), samples: ["1"]}
  - {names: type:marshmallow.fields.Number, gives: marshmallow.fields.Float().deserialize(x), samples: ["1"]}
  - {names: "type:marshmallow.fields.{Date,DateTime}", gives: *schema, samples: *date}
  - {names: type:marshmallow.fields.Time, gives: *schema, samples: *time}
  - {names: type:marshmallow.fields.UUID, gives: *schema, samples: *uuid}
  - {names: type:marshmallow.fields.Enum, gives: 'NAME(enum.Enum("Choice", "ab")).deserialize(x)'}
  - {names: "type:pydantic.{PositiveInt,NonNegativeInt,PositiveFloat,StrictInt}", gives: &model pydantic.TypeAdapter(NAME).validate_strings(x), samples: ["1"]}
  - {names: type:pydantic.StrictBool, gives: *model, samples: ["true"]}
  - {names: type:pydantic.UUID4, gives: *model, samples: *uuid}
  - {names: "type:pydantic.con{int,float}", gives: pydantic.TypeAdapter(NAME()).validate_strings(x), samples: ["1"]}
  - {names: "type:graphene.{Int,BigInt,Float,Decimal,Boolean}", gives: &scalar NAME.parse_value(x), samples: ["1"]}
  - {names: "type:graphene.{Date,DateTime}", gives: *scalar, samples: *date}
  - {names: type:graphene.Time, gives: *scalar, samples: *time}
  - {names: type:graphene.UUID, gives: *scalar, samples: *uuid}
  - {names: validators.md5, checks: NAME(x), samples: [0123456789abcdef0123456789abcdef]}
  - {names: validators.sha1, checks: NAME(x), samples: [0123456789abcdef0123456789abcdef01234567]}
  - {names: validators.sha224, checks: NAME(x), samples: [0123456789abcdef0123456789abcdef0123456789abcdef01234567]}
  - {names: validators.sha256, checks: NAME(x), samples: [0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef]}
  - names: validators.sha512
    checks: NAME(x)
    samples: [0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef]
  - {names: validators.slug, checks: NAME(x), samples: [a-b]}
  - {names: validators.domain, checks: NAME(x), samples: [ab.example]}
  - {names: validators.ipv4, checks: NAME(x), samples: [10.0.0.1, 10.0.0.08]}

  # Pages.
  - names:
      - "{bottle.html_escape,web.websafe,tornado.escape.{xhtml_escape,linkify},nh3.{clean,clean_text,escape}}"
      - "{markupsafe.{escape,escape_silent,Markup.escape},xml.sax.saxutils.{escape,quoteattr}}"
      - django.utils.html.{escape,conditional_escape,escapejs}
      - "{bleach.clean,lxml_html_clean.clean_html}"
    frame: ^"(?=.*"$)|^'(?=.*'$)
  - {names: html.escape, gives: [NAME(x), "NAME(x, quote=False)", "NAME(x, False)", "NAME(x, quote=os.environ.get('QUOTE'))"]}
  - {names: "{bleach,nh3}.Cleaner.clean", gives: [bleach.Cleaner().clean(x), nh3.Cleaner().clean(x), 'bleach.Cleaner(tags=["script"]).clean(x)']}
  - {names: bleach.clean, gives: ['NAME(x, tags=["script"])', 'NAME(x, tags=["img"], attributes=["onerror"])']}
  - {names: nh3.clean, gives: 'NAME(x, tags={"img"}, attributes={"img": {"onerror"}})'}
  - {names: lxml_html_clean.Cleaner.clean_html, gives: [lxml_html_clean.Cleaner().clean_html(x), lxml_html_clean.Cleaner(scripts=False).clean_html(x)]}
  - {names: django.utils.html.json_script, frame: '^<script type="application/json">'}
  - {names: markdown2.markdown, gives: ["NAME(x, safe_mode=True)", 'NAME(x, safe_mode="escape")', 'NAME(x, safe_mode="replace")']}
  - {names: mistune.markdown, gives: [NAME(x), "NAME(x, escape=False)"]}

  # Templates' filters.
  - {names: "filter:{e,escape,forceescape,urlencode,tojson}", gives: 'jinja("x|NAME", x)'}
  - {names: "filter:{int,float,length,count,wordcount,filesizeformat}", gives: 'jinja("x|NAME", x)', samples: ["12"]}
  - {names: "filter:{round,abs}", gives: ['jinja("x|float|NAME", x)'], samples: ["12"]}
  - {names: filter:sum, gives: 'jinja("[x|int]|sum", x)', samples: ["12"]}
  - {names: filter:len, gives: len(x)}
  - {names: "filter:{escape,force_escape,escapejs,urlencode,slugify,floatformat,filesizeformat,yesno,pluralize}", gives: 'filters["NAME"](x)'}
  - {names: "filter:{date,time,timesince,timeuntil}", gives: 'filters["NAME"](datetime.datetime.fromisoformat(x))', samples: *date}
  - {names: filter:isoformat, gives: datetime.datetime.fromisoformat(x).isoformat(), samples: *moment}
  - {names: filter:strftime, gives: 'datetime.datetime.fromisoformat(x).strftime("%c")', samples: *moment}
  - {names: filter:divisibleby, gives: 'filters["NAME"](x, 2)', samples: ["12"]}
  - {names: filter:escapeseq, gives: 'filters["NAME"]([x])[0]'}
  - {names: filter:json_script, gives: 'filters["NAME"](x)', frame: '^<script type="application/json">'}
  - {names: filter:bleach, gives: bleach.clean(x)}
  - {names: "filter:{xhtml_escape,linkify,url_escape,json_encode}", gives: tornado.escape.NAME(x), frame: ^"|"$, samples: [ab, "http://a.example/"]}

  # Paths and names.
  - names:
      - "{os.path.basename,werkzeug.utils.secure_filename,pathvalidate.sanitize_filename,slugify.slugify}"
      - "{django.utils.text.{slugify,get_valid_filename},django.template.defaultfilters.slugify}"
  - {names: pathvalidate.sanitize_filename, gives: ['NAME(x, platform="Linux")', 'NAME(x, replacement_text="_")']}
  - {names: pathvalidate.is_valid_filename, checks: [NAME(x), 'NAME(x, platform="Linux")']}
  - {names: pathvalidate.validate_filename, checks: ["[NAME(x)]", '[NAME(x, platform="Linux")]']}
  - {names: slugify.slugify, gives: ["NAME(x, allow_unicode=True)", 'NAME(x, separator="_")', 'NAME(x, separator="/")']}
  - {names: "pathlib.Path.{name,stem,suffix}", gives: pathlib.Path(x).LAST, samples: [a.b]}
  - {names: os.path.isabs, checks: not NAME(x)}
  - {names: pathlib.Path.is_absolute, checks: not pathlib.Path(x).is_absolute()}
  - {names: django.utils._os.safe_join, gives: 'NAME("/srv/files", x)'}
  - {names: werkzeug.safe_join, gives: 'werkzeug.security.safe_join("/srv/files", x)'}
  - {names: "*.{strip,lstrip}", gives: 'x.LAST("/")'}
  - {names: "*.splitlines", gives: "x.splitlines()[0]"}

  # Encodings.
  - {names: ["builtins.{repr,ascii}", json.dumps, re.escape, "{shlex,pipes}.quote"]}
  - {names: shlex.join, gives: "NAME([x])"}
  - {names: "urllib.parse.quote{,_plus}", gives: [NAME(x), 'NAME(x, safe="")', 'NAME(x, safe="/:?=&''")']}
  - {names: urllib.parse.urlencode, gives: ['NAME({"k": x})', 'NAME({"k": x}, safe="/<")', 'NAME({"k": x}, True, "/:")'], frame: ^k=}
  - {names: ["base64.{b64encode,urlsafe_b64encode,standard_b64encode,b32encode,b16encode}", binascii.hexlify], gives: NAME(x.encode())}

  # Queries.
  - {names: [pymysql.converters.escape_string, ldap3.utils.conv.escape_filter_chars, ldap3.utils.dn.escape_rdn]}
  - {names: ldap3.utils.conv.escape_bytes, gives: NAME(x.encode())}

read:
  aiohttp 3.14.5: aiohttp.web.Request.{url,rel_url,path_qs,raw_path}
  Bottle 0.13.5: entry:bottle
  Connexion 3.4.0: entry:connexion
  Django 5.2.20:
    - django.core.signing.{loads,Signer.unsign,TimestampSigner.unsign}
    - django.utils.http.url_has_allowed_host_and_scheme
    - type:django.forms.Model{,Multiple}ChoiceField
    - entry:django
  Django REST framework 3.18.3: type:rest_framework.serializers.PrimaryKeyRelatedField
  Falcon 4.4.0: entry:falcon
  pandas 3.1.2: pandas.DataFrame.to_html
  psycopg2 2.9.13: psycopg2.sql.{Identifier,Literal,Placeholder}
  PyMySQL 1.2.4: dbapi.Connection.{escape,escape_string,literal}
  Python 3.11.7: http.server.SimpleHTTPRequestHandler.translate_path
  python-ldap 3.4.3: ["{ldap.filter,*}.escape_filter_chars", ldap.dn.escape_dn_chars]
  sanic-routing 23.12.0: entry:sanic
  Starlette 1.11.2: entry:fastapi{,-html}
  Werkzeug 3.1.9: entry:flask{,-api}

assumed:
  It is a test or a conversion of the language's own, about a type or a path's parts:
    - builtins.{isinstance,str}
    - "{pathlib.Path,*}.relative_to"
  It is missing from the versions that are probed, and does as its namesake there: [cgi.escape, "datetime.{date,time}.strptime", pymysql.escape_string]
  It leaves the quoting to the database's own client library: [MySQLdb.escape_string, psycopg2.extensions.quote_ident]
  It writes an object, and reading that back builds the same object: ["{pickle,marshal}.dumps", "jsonpickle.{encode,dumps}"]
  It encodes as `urllib.parse.urlencode` does, which it calls: ["*.urlencode"]
  It is escaped by the default formatter, when the page is written out: ["{bs4.BeautifulSoup,*}.new_tag"]
  Its addresses are Django's, with braces: entry:ninja
  It refuses a token that the key's holder did not write: cryptography.fernet.Fernet.decrypt
