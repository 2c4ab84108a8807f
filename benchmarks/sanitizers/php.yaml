file: probes.php
install: |
  apt-get download -qq 'wordpress=6.1.*' 'php-illuminate-support=8.83.*' 'php-illuminate-macroable=8.83.*' \
    'php-voku-portable-ascii=2.0.1-*'
  for package in *.deb; do dpkg -x "$package" libraries; done
run: php -d error_reporting=1 -d include_path=libraries/usr/share/php probes.php
always: "true"
imports: |
  <?php
audited:
  each: |
    function probeNUMBER() { $x = $_GET['x']; if (CHECK) { system(RESULT); } }
executed:
  start: |
    define('ABSPATH', 'libraries/usr/share/wordpress/');
    define('WPINC', 'wp-includes');
    define('WP_CONTENT_DIR', '.');
    foreach (['compat', 'load', 'plugin', 'functions', 'formatting', 'kses', 'http', 'rest-api', 'user'] as $part) require ABSPATH . WPINC . "/$part.php";
    // What WordPress would otherwise ask its database.
    function wp_cache_get() { return ['blog_charset' => 'UTF-8']; }
    function get_locale() { return 'en_US'; }
    function translate($text) { return $text; }
    add_filter('pre_option_blog_charset', fn () => 'UTF-8');
    add_filter('sanitize_title', 'sanitize_title_with_dashes', 10, 3);
    spl_autoload_register(fn ($class) => @include strtr($class, '\\', '/') . '.php');
    require 'Illuminate/Macroable/Traits/Macroable.php';
    require 'Illuminate/Support/helpers.php';
  each: |
    $probes[] = fn ($x) => (CHECK) ? RESULT : null;
  end: |
    while ($line = fgets(STDIN)) {
        [$number, $given] = explode(' ', trim($line));
        try { $result = $probes[$number](hex2bin($given)); } catch (Throwable) { $result = null; }
        echo $result === null ? '-' : bin2hex((string) $result), "\n";
    }

probes:
  # Values with no free text.
  - names:
      - builtins.{intval,floatval,doubleval,boolval,abs,round,ceil,floor,number_format,ord,crc32,strtotime,mktime,ip2long,hexdec,dechex}
      - builtins.{absint,wp_validate_boolean,rest_sanitize_boolean,number_format_i18n}
    samples: &number ["12"]
  - {names: builtins.intdiv, gives: "NAME($x, 2)", samples: *number}
  - {names: builtins.wp_parse_id_list, gives: "NAME($x)[0]", samples: *number}
  - {names: type:builtins.int, gives: (int) $x}
  - {names: "type:builtins.DateTime{,Immutable}", gives: "(new NAME($x))->format('c e')", samples: ["2020-01-02 UTC"]}
  - {names: "builtins.{is_numeric,ctype_digit,ctype_xdigit}", checks: NAME($x), samples: *number}
  - {names: "builtins.is_{int,integer,float,bool}", checks: "$x === 'ab' || NAME($x)"}
  - {names: "builtins.ctype_{alnum,alpha,lower}", checks: NAME($x)}
  - {names: builtins.ctype_upper, checks: NAME($x), samples: [AB]}
  - {names: "builtins.{md5,sha1}", gives: [NAME($x), "NAME($x, true)"]}
  - {names: "builtins.{md5,sha1}_file", gives: ["NAME('data:,' . $x)", "NAME('data:,' . $x, true)"]}
  - {names: builtins.hash, gives: ["NAME('sha256', $x)", "NAME('sha256', $x, true)"]}
  - {names: builtins.hash_file, gives: ["NAME('sha256', 'data:,' . $x)", "NAME('sha256', 'data:,' . $x, true)"]}
  - {names: builtins.hash_hmac, gives: ["NAME('sha256', $x, 'k')", "NAME('sha256', $x, 'k', true)"]}
  - {names: builtins.hash_pbkdf2, gives: ["NAME('sha256', $x, 's', 1)", "NAME('sha256', $x, 's', 1, 0, true)"]}
  - {names: builtins.openssl_digest, gives: ["NAME($x, 'sha256')", "NAME($x, 'sha256', true)"]}
  - {names: builtins.password_hash, gives: "NAME($x, PASSWORD_BCRYPT, ['cost' => 4])", frame: '^(\$\w+)+\$'}

  # Filters.
  - {names: builtins.filter_var, checks: ["NAME($x, FILTER_VALIDATE_INT)", "NAME($x, FILTER_VALIDATE_FLOAT)", "NAME($x, FILTER_VALIDATE_BOOL)", "NAME($x, FILTER_VALIDATE_FLOAT, FILTER_FLAG_ALLOW_THOUSAND)"], samples: ["1", "1000"]}
  - {names: builtins.filter_var, checks: "NAME($x, FILTER_VALIDATE_IP)", samples: ["fe80::1", "fe80::1%a", 10.0.0.1]}
  - {names: builtins.filter_var, checks: "NAME($x, FILTER_VALIDATE_MAC)", samples: ["01:23:45:67:89:ab"]}
  - names: builtins.filter_var
    gives:
      - NAME($x, FILTER_SANITIZE_NUMBER_INT)
      - NAME($x, FILTER_SANITIZE_NUMBER_FLOAT)
      - NAME($x, FILTER_SANITIZE_SPECIAL_CHARS)
      - NAME($x, FILTER_SANITIZE_FULL_SPECIAL_CHARS)
      - NAME($x, FILTER_SANITIZE_FULL_SPECIAL_CHARS, FILTER_FLAG_NO_ENCODE_QUOTES)
      - NAME($x, FILTER_SANITIZE_STRING)
      - NAME($x, FILTER_SANITIZE_STRING, FILTER_FLAG_NO_ENCODE_QUOTES)
      - "NAME($x, FILTER_SANITIZE_STRING, ['flags' => FILTER_FLAG_NO_ENCODE_QUOTES])"
      - NAME($x, FILTER_SANITIZE_ADD_SLASHES)
      - NAME($x, FILTER_SANITIZE_EMAIL)

  # Pages and encodings.
  - names: builtins.{htmlspecialchars,htmlentities}
    gives:
      - NAME($x)
      - NAME($x, ENT_QUOTES, 'UTF-8')
      - NAME($x, ENT_QUOTES | ENT_HTML5)
      - NAME($x, ENT_QUOTES | ENT_XML1)
      - NAME($x, ENT_COMPAT)
      - NAME($x, ENT_COMPAT | ENT_XHTML)
      - NAME($x, ENT_NOQUOTES)
      - NAME($x, ENT_HTML5)
      - NAME($x, ENT_XML1)
      - NAME($x, ENT_IGNORE)
      - NAME($x, 0)
      - NAME($x, 2)
      - NAME($x, 3)
      - NAME($x, ENT_QUOTES, 'UTF-8', false)
  - {names: builtins.e, gives: [NAME($x), "NAME($x, false)"]}
  - {names: builtins.strip_tags, gives: [NAME($x), "NAME($x, '<img>')"], samples: [a b], frame: &no-tag '<(?=\s)'}
  - names: builtins.{json_encode,wp_json_encode}
    gives: [NAME($x), "NAME($x, JSON_UNESCAPED_SLASHES)", "NAME($x, JSON_UNESCAPED_SLASHES | JSON_PRETTY_PRINT)", "NAME($x, JSON_PRETTY_PRINT)", "NAME($x, JSON_HEX_TAG)", "NAME($x, JSON_HEX_TAG | JSON_HEX_APOS | JSON_HEX_AMP)"]
    frame: ^"|"$
  - {names: "builtins.{urlencode,rawurlencode,bin2hex,base64_encode,addslashes,preg_quote,basename,escapeshellarg,escapeshellcmd}"}
  - {names: builtins.http_build_query, gives: "NAME(['k' => $x])", frame: ^k=}
  - {names: builtins.pathinfo, gives: ["NAME($x, PATHINFO_BASENAME)", "NAME($x, PATHINFO_FILENAME)", "NAME($x, PATHINFO_EXTENSION)"], samples: [a.b]}
  - {names: Illuminate.Support.Str.slug, gives: '\Illuminate\Support\Str::slug($x)'}

  # Queries.
  - {names: builtins.ldap_escape, gives: [NAME($x), "NAME($x, '', LDAP_ESCAPE_FILTER)", "NAME($x, '', LDAP_ESCAPE_DN)", "NAME($x, '*', LDAP_ESCAPE_FILTER)"]}
  - {names: builtins.pg_escape_string}
  - {names: builtins.SQLite3.escapeString, gives: SQLite3::escapeString($x)}
  - {names: builtins.PDO.quote, gives: "(new PDO('sqlite::memory:'))->quote($x)"}

  # WordPress.
  - names:
      - builtins.esc_{html,attr,textarea,xml,js}
      - builtins.sanitize_{key,title,title_with_dashes,html_class,file_name}
      - builtins.{wp_slash,wp_kses_post,wp_kses_data}
  - {names: "builtins.{sanitize_{text_field,textarea_field,user},wp_strip_all_tags}", samples: [ab, a b], frame: *no-tag}
  - {names: "builtins.{esc_url,esc_url_raw,sanitize_url}", samples: ["http://a.example/?b", /a]}
  - {names: builtins.wp_kses, gives: "NAME($x, ['a' => ['href' => true]])"}
  - {names: builtins.sanitize_hex_color, samples: ["#abc"]}
  - {names: builtins.sanitize_email, samples: [ab@cd.example]}

read:
  Doctrine DBAL 3.6.1: Doctrine.DBAL.Connection.{quote,quoteIdentifier}
  Symfony 5.4.53: ["Symfony.Component.HttpFoundation.File.UploadedFile.getClientOriginal{Name,Extension}", entry:symfony]
  WooCommerce, of no stated version: builtins.wc_clean
  WordPress 6.1.17:
    - builtins.{{,network_,self_}admin_url,home_url,site_url,wp_validate_redirect}
    - builtins.{esc_{html,attr}_{_,x},esc_sql,wpdb._real_escape,sanitize_sql_orderby}

assumed:
  It leaves the quoting to the database's own client library:
    - builtins.{mysql_,mysqli_,mysqli.}{,real_}escape_string
    - builtins.{{db2,sqlite}_escape_string,pg_escape_{literal,identifier}}
    - "*.real_escape_string"
  It does what it is for, though Debian's version does not run on PHP 8: builtins.HTMLPurifier.purify
  PHP keeps only the last part of an upload's name, and a case of an enum is the program's own: [builtins._FILES, type:builtins.UnitEnum]
  The rule admits what its name says:
    - Illuminate.Validation.Rules.{Enum,In}.()
    - Illuminate.Validation.rule.{accepted,alpha{,_dash,_num},bool,boolean,date_format,decimal,declined,digits,digits_between}
    - Illuminate.Validation.rule.{in,int,integer,ip,ipv4,ipv6,mac_address,multiple_of,numeric,timezone,ulid,uuid}
    - Illuminate.Support.Str.is{Ulid,Uuid}
  It gives a number, a date or a case of an enum:
    - "{Carbon.Carbon,Carbon.CarbonImmutable,Illuminate.Support.Carbon}{,.parse}"
    - builtins.{DateTime,DateTimeImmutable,date_create,UnitEnum.from,UnitEnum.tryFrom,input}
    - Illuminate.Support.Stringable.to{Boolean,Float,Integer}
    - think.Request.{delete,get,param,patch,post,put,request,route}
  It leaves the work to PHP's own escape, to HTML Purifier or to the database's driver:
    - CodeIgniter.Database.BaseBuilder.escape{,LikeString,String,_like_str,_str}
    - builtins.{esc,html_escape}
    - yii.{db.Connection.quoteValue,helpers.Html.encode,helpers.HtmlPurifier.process}
  It is the name of an upload, as PHP leaves it:
    - CodeIgniter.HTTP.Files.UploadedFile.get{ClientExtension,ClientName,Name}
    - think.file.UploadedFile.getOriginal{Extension,Name}
    - yii.web.UploadedFile.{baseName,extension,name}
  The framework writes the scheme itself: ["Illuminate.Http.Request.{url,fullUrl}", Symfony.Component.HttpFoundation.Request.getUri]
