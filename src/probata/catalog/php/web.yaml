# Headers, cookies, cURL, Guzzle, Twig and HTML Purifier.
version: 1

aliases:
  GuzzleHttp.ClientInterface: GuzzleHttp.Client

calls:
  # PHP refuses a header with a line break in it.
  - {names: builtins.header, sink: {open-redirect: 0|header}, text: '(?i)^(?P<lead>location:\s*|refresh:[^=]*=)|^$', passes: []}
  - names: builtins.header
    only: {0|header: ['~(?i)^content-(type:\s*(?!\s|.*(html|xml|svg))\w|disposition:\s*attachment)']}
    then: &not-html {mark: safe, detail: [xss], note: sets a content type that is not HTML}
  - {names: builtins.header, only: {content_type: ['~(?i)^(?!.*(html|xml|svg))\w+/\w']}, then: *not-html}

  # The third argument is a time, or an array of options.
  - names: &setters builtins.{setcookie,setrawcookie}
    when: {5|secure: [false, absent]}
    unless: {1|value: &deleting ["", null, false, absent], 2.secure: [true]}
    flag: cookie-without-secure
  - names: *setters
    when: {6|httponly: [false, absent]}
    unless: {1|value: *deleting, 2.httponly: [true]}
    flag: cookie-without-httponly
  - {names: builtins.ini_set, only: {0: [session.cookie_secure], 1: &off [false, "0", "off", "Off"]}, flag: cookie-without-secure}
  - {names: builtins.ini_set, only: {0: [session.cookie_httponly], 1: *off}, flag: cookie-without-httponly}
  - {names: builtins.session_set_cookie_params, only: {3|secure: [false]}, flag: cookie-without-secure}
  - {names: builtins.session_set_cookie_params, only: {4|httponly: [false]}, flag: cookie-without-httponly}

  - {names: "builtins.{curl_init,fsockopen,pfsockopen,stream_socket_client,SoapClient}", sink: {ssrf: 0|url|hostname}, passes: []}
  - {names: builtins.curl_setopt, only: {1: [builtins.CURLOPT_URL]}, sink: {ssrf: 2}}
  - {names: builtins.curl_setopt, only: {1: [builtins.CURLOPT_SSL_VERIFYPEER, builtins.CURLOPT_SSL_VERIFYHOST], 2: [false]}, flag: unverified-tls}
  - names: builtins.curl_setopt
    only:
      1: [builtins.CURLOPT_SSLVERSION]
      2: [builtins.CURL_SSLVERSION_SSLv2, builtins.CURL_SSLVERSION_SSLv3, builtins.CURL_SSLVERSION_TLSv1_0, builtins.CURL_SSLVERSION_TLSv1_1]
    flag: weak-tls-version
  - {names: "builtins.{curl_exec,curl_multi_getcontent}", source: reply}
  - {names: builtins.stream_context_create, only: {0.verify_peer: [false]}, flag: unverified-tls}
  - {names: builtins.stream_context_create, only: {0.verify_peer_name: [false]}, flag: unverified-tls}

  - {names: GuzzleHttp.Client, only: {0.verify: [false]}, flag: unverified-tls}
  - {names: GuzzleHttp.Client, sink: {ssrf: 0.base_uri}, passes: []}
  - {names: &verbs "GuzzleHttp.Client.{get,post,put,patch,delete,head}{,Async}", sink: {ssrf: 0|uri}, source: reply}
  - {names: *verbs, only: {1.verify: [false]}, flag: unverified-tls}
  - {names: "GuzzleHttp.Client.request{,Async}", sink: {ssrf: 1|uri}, source: reply}
  - {names: "GuzzleHttp.Client.request{,Async}", only: {2.verify: [false]}, flag: unverified-tls}

  - {names: "{Twig.Environment,*}.createTemplate", sink: {template-injection: 0}, passes: []}
  - {names: "Twig.Environment.{load,createTemplate}", passes: [], returns: Twig.TemplateWrapper}
  - {names: "Twig.{Environment,TemplateWrapper}.{render,display}{,Block}", passes: []}
  - {names: Twig.Environment, only: {1.autoescape: [false]}, flag: autoescape-off}
  - {names: builtins.HTMLPurifier.purify, op: part, operands: [0], effect: {mark: purified, note: takes out the markup that can run script}}
  - {names: "*.purify", op: part, operands: [0], effect: {mark: conditional, detail: [xss], note: has the name of a defence but an object of unknown type}}
