# Encoders and decoders: the base library's, System.Text.Encodings.Web, AntiXSS, HtmlSanitizer and the JSON serializers.
version: 1

aliases:
  System.Web.HttpUtility: System.Net.WebUtility
  Ganss.{Xss,XSS}.IHtmlSanitizer: Ganss.Xss.HtmlSanitizer
  Ganss.XSS.HtmlSanitizer: Ganss.Xss.HtmlSanitizer
  Microsoft.Security.Application.Encoder: System.Web.Security.AntiXss.AntiXssEncoder

attributes:
  - {names: System.Text.Encodings.Web.HtmlEncoder.Default, type: System.Text.Encodings.Web.HtmlEncoder}
  - {names: System.Text.Encodings.Web.JavaScriptEncoder.Default, type: System.Text.Encodings.Web.JavaScriptEncoder}
  - {names: System.Text.Encodings.Web.UrlEncoder.Default, type: System.Text.Encodings.Web.UrlEncoder}

calls:
  - names:
      - System.{Net.WebUtility,Web.HttpServerUtility,Web.Security.AntiXss.AntiXssEncoder}.HtmlEncode
      - System.{Text.Encodings.Web.HtmlEncoder.Encode,Security.SecurityElement.Escape}
    passes: [0]
    effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}
  - {names: System.Net.WebUtility.HtmlAttributeEncode, effect: {escapes: '[&<"'']', spelled: entities, note: escapes it for HTML}}
  - names: [System.Text.Encodings.Web.JavaScriptEncoder.Encode, System.Net.WebUtility.JavaScriptStringEncode]
    passes: [0]
    effect: {escapes: '[\t\n\r&''<>]', spelled: codes, note: &in-a-script escapes it for a string in a script}
  - {names: System.Text.Encodings.Web.JavaScriptEncoder.Encode, effect: {escapes: '["`]', spelled: codes, note: *in-a-script}}
  - {names: System.Text.Encodings.Web.JavaScriptEncoder.Encode, effect: {escapes: '[\\]', spelled: backslashed, note: *in-a-script}}
  - {names: System.Net.WebUtility.JavaScriptStringEncode, effect: {escapes: '["\\]', spelled: backslashed, note: *in-a-script}}
  - {names: System.Uri.EscapeDataString, effect: {admits: '[\w.~-]', spelled: percent, note: encodes its punctuation}}
  - names: ["System.{Net.WebUtility,Web.HttpServerUtility}.UrlEncode"]
    passes: [0]
    effect: {admits: '[\w!()*+.-]', spelled: percent, note: encodes its punctuation}
  - {names: System.Text.Encodings.Web.UrlEncoder.Encode, passes: [0], effect: {admits: '[\w!$()*,.;@~-]', spelled: percent, note: encodes its punctuation}}
  - names: System.Web.Security.AntiXss.AntiXssEncoder.LdapFilterEncode
    effect: {escapes: '[*()\\]', spelled: codes, note: escapes it for an LDAP filter}
  - {names: System.Convert.ToBase64String, passes: [0], effect: {admits: '[\w+/=]', note: encodes its punctuation}}
  - names:
      - System.{Convert.ToHexString{,Lower},BitConverter.ToString}
      - Microsoft.AspNetCore.WebUtilities.WebEncoders.Base64UrlEncode
    passes: [0]
    effect: {admits: '[\w-]', note: encodes its punctuation}
  - {names: "Ganss.Xss.HtmlSanitizer.Sanitize{,Document}", op: part, operands: [0], effect: {mark: purified, note: keeps only harmless markup}}

  - {names: ["System.{Net.WebUtility,Web.HttpServerUtility}.UrlDecode", System.Uri.UnescapeDataString], passes: [0], effect: {mark: decoded, detail: ["%"]}}
  - names:
      - System.{Net.WebUtility,Web.HttpServerUtility}.HtmlDecode
      - System.Convert.From{Base64,Hex}String
      - Microsoft.AspNetCore.WebUtilities.WebEncoders.Base64UrlDecode
    passes: [0]
    effect: {mark: decoded}
  - {names: [System.Net.WebUtility.ParseQueryString, Microsoft.AspNetCore.WebUtilities.QueryHelpers.ParseQuery], passes: [0], effect: {mark: decoded, detail: ["%"]}}

  # System.Text.Json spells what is special in HTML by its code, unless it is given another encoder. Json.NET must be told to.
  - names: &json [&text-json System.Text.Json.JsonSerializer.Serialize, &json-net Newtonsoft.Json.JsonConvert.SerializeObject]
    passes: [0]
    effect: {mark: quoted, detail: [xss], note: writes it as data}
  - {names: *json, effect: {escapes: '[\n\r]', spelled: codes, note: escapes its line breaks}}
  - {names: *json, effect: {escapes: '["\\]', spelled: backslashed, note: writes it as data}}
  - {names: *text-json, only: {1: [absent]}, effect: &for-html {escapes: '[<>&''"]', spelled: codes, note: *in-a-script}}
  - {names: *text-json, when: {1: [given]}, effect: {mark: conditional, detail: [xss], note: *in-a-script}}
  - {names: *json-net, only: {1.StringEscapeHandling: &told [Newtonsoft.Json.StringEscapeHandling.EscapeHtml]}, effect: *for-html}
  - {names: *json-net, only: {2.StringEscapeHandling: *told}, effect: *for-html}
