file: probes.go
install: |
  apt-get download -qq 'golang-github-alessio-shellescape-dev=1.4.1-*' 'golang-github-google-uuid-dev=1.3.0-*' \
    'golang-github-lib-pq-dev=1.10.7-*' 'golang-github-microcosm-cc-bluemonday-dev=1.0.20-*' \
    'golang-github-cyphar-filepath-securejoin-dev=0.2.3-*' 'golang-github-go-ldap-ldap-dev=3.4.4-*' \
    golang-golang-x-net-dev golang-golang-x-crypto-dev golang-golang-x-text-dev golang-github-aymerick-douceur-dev \
    golang-github-gorilla-css-dev golang-gopkg-asn1-ber.v1-dev golang-github-azure-go-ntlmssp-dev
  for package in *.deb; do dpkg -x "$package" libraries; done
run: GO111MODULE=off GOFLAGS= GOPATH="$PWD/libraries/usr/share/gocode" go run probes.go
always: "true"
imports: |
  package main
  import (
    "bufio"; "crypto/md5"; "crypto/sha1"; "crypto/sha256"; "crypto/sha512"; "encoding/base64"; "encoding/hex"; "encoding/json"
    "fmt"; "html"; "html/template"; "io/fs"; "net"; "net/http"; "net/url"; "os"; "os/exec"; "path/filepath"; "strconv"
    "strings"; "time"
    text "text/template"
    xhtml "golang.org/x/net/html"
    "golang.org/x/crypto/bcrypt"
    "github.com/alessio/shellescape"
    "github.com/cyphar/filepath-securejoin"
    "github.com/go-ldap/ldap/v3"
    "github.com/google/uuid"
    "github.com/lib/pq"
    "github.com/microcosm-cc/bluemonday"
  )
  func must[T any](value T, err error) T { if err != nil { panic(err) }; return value }
audited:
  each: |
    func probeNUMBER(w http.ResponseWriter, r *http.Request) { x := r.FormValue("x"); if CHECK { exec.Command("sh", "-c", RESULT) } }
executed:
  start: |
    var _, _ = exec.Command, http.Get
    var probes = []func(x string) any{
  each: |
    func(x string) any { if CHECK { return RESULT }; return nil },
  end: |
    }
    func answer(number int, x string) (line string) {
      line = "-"
      defer func() { recover() }()
      switch result := probes[number](x).(type) {
      case nil:
      case []byte: line = hex.EncodeToString(result)
      default: line = hex.EncodeToString([]byte(fmt.Sprint(result)))
      }
      return
    }
    func main() {
      for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
        number, given, _ := strings.Cut(lines.Text(), " ")
        fmt.Println(answer(must(strconv.Atoi(number)), string(must(hex.DecodeString(given)))))
      }
    }

probes:
  # Values with no free text.
  - {names: ["crypto/{md5,sha1}.Sum", "crypto/sha256.Sum{224,256}", "crypto/sha512.Sum{384,512}"], gives: 'fmt.Sprintf("%x", NAME([]byte(x)))'}
  - {names: golang.org/x/crypto/bcrypt.GenerateFromPassword, gives: "must(NAME([]byte(x), 4))", frame: '^\$2a\$04\$'}
  - {names: "strconv.{Atoi,ParseBool}", gives: must(NAME(x)), samples: &number ["1"]}
  - {names: "strconv.Parse{Int,Uint}", gives: "must(NAME(x, 0, 64))", samples: *number}
  - {names: strconv.ParseFloat, gives: "must(NAME(x, 64))", samples: *number}
  - {names: strconv.Itoa, gives: "NAME(int(x[0]))"}
  - {names: strconv.FormatBool, gives: NAME(must(strconv.ParseBool(x))), samples: *number}
  - {names: strconv.FormatInt, gives: "NAME(int64(x[0]), 36)"}
  - {names: strconv.FormatUint, gives: "NAME(uint64(x[0]), 36)"}
  - {names: strconv.FormatFloat, gives: "NAME(float64(x[0]), 'e', 2, 64)"}
  - {names: "type:builtin.{{,u}int{,8,16,32,64},float32,float64}", gives: "LAST(x[0])"}
  - {names: type:builtin.bool, gives: must(strconv.ParseBool(x)), samples: *number}
  - {names: [time.Parse, type:time.Time], gives: "must(time.Parse(time.RFC822, x))", samples: &moment ["02 Jan 20 03:04 UTC"]}
  - {names: time.ParseInLocation, gives: "must(NAME(time.RFC822, x, time.UTC))", samples: *moment}
  - {names: [time.ParseDuration, type:time.Duration], gives: must(time.ParseDuration(x)), samples: [1s]}
  - {names: time.Unix, gives: "NAME(int64(x[0]), 0)"}
  - {names: "time.{UnixMilli,Duration}", gives: "NAME(int64(x[0]))"}
  - {names: [uuid.Parse, type:uuid.UUID], gives: must(uuid.Parse(x)), samples: &uuid [12345678-1234-4234-8234-123456789abc, "12345678-1234-4234-8234-123456789abc}"]}
  # In place of braces, it admits any one character at each end.
  - {names: uuid.Parse, checks: "_, err := NAME(x); err == nil", samples: *uuid, frame: '(?s)^.(?=.{37}$)|(?<=^.{37}).$'}
  - {names: uuid.MustParse, samples: *uuid}
  - {names: net.ParseIP, samples: ["fe80::1", "fe80::1%a", 10.0.0.1], frame: <nil>}

  # Pages and encodings.
  - {names: [html.EscapeString, "html/template.{{HTML,JS}Escape{String,r},URLQueryEscaper}", "net/url.{Query,Path}Escape", "strconv.Quote{,ToASCII}"]}
  - {names: "text/template.{{HTML,JS}Escape{String,r},URLQueryEscaper}", gives: text.LAST(x)}
  - {names: golang.org/x/net/html.EscapeString, gives: xhtml.LAST(x)}
  - {names: net/url.Values.Encode, gives: 'func() string { values := url.Values{}; values.Set("k", x); return values.Encode() }()', frame: ^k=}
  - {names: encoding/json.Marshal, gives: must(NAME(x))}
  - {names: encoding/json.MarshalIndent, gives: 'must(NAME(x, "", " "))'}
  - {names: encoding/hex.EncodeToString, gives: "NAME([]byte(x))"}
  - {names: encoding/base64.Encoding.EncodeToString, gives: ["base64.StdEncoding.LAST([]byte(x))", "base64.URLEncoding.LAST([]byte(x))"]}
  - {names: bluemonday.Policy.Sanitize, gives: bluemonday.UGCPolicy().LAST(x)}
  - {names: bluemonday.Policy.SanitizeBytes, gives: "bluemonday.UGCPolicy().LAST([]byte(x))"}
  - {names: bluemonday.Policy.SanitizeReader, gives: bluemonday.UGCPolicy().LAST(strings.NewReader(x))}

  # Paths, commands and queries.
  - {names: ["path/filepath.{Base,Ext}", "pq.Quote{Identifier,Literal}", ldap.EscapeFilter, shellescape.Quote], samples: [a.b], frame: ^/$}
  - {names: path/filepath.Join, gives: 'NAME("/", x)'}
  - {names: path/filepath.Clean, gives: 'NAME("/" + x)'}
  - {names: path/filepath.IsAbs, checks: "!NAME(x)"}
  - {names: io/fs.ValidPath, checks: NAME(x)}
  - {names: securejoin.SecureJoin, gives: 'must(NAME("/srv/files", x))'}

read:
  Go 1.19.8: [mime/multipart.FileHeader.Filename, "net/http.Request.{Host,RequestURI}", "net/http.RequestURL.{String,RequestURI,EscapedPath}"]
  Go, of no stated version after 1.19: path/filepath.{IsLocal,Localize}

assumed:
  It is another version's or package's name for the probed `uuid.Parse`: uuid.{FromString,Validate}
  It tests the range that its name says:
    - "{net.IP,net/netip.Addr}.Is{GlobalUnicast,LinkLocalUnicast,Loopback,Private,Unspecified}"
    - "{net.IPNet,net/netip.Prefix}.Contains"
    - unicode.Is{Digit,Letter,Lower,Number,Space,Upper}
  The tag admits what its name says:
    - validator.tag.{alpha{,num}{,unicode},boolean,fqdn,hexadecimal,hostname,hostname_rfc1123,ip,ipv4,ipv6,mac,oneof}
    - validator.tag.{iso3166_1_alpha{2,3},iso4217,latitude,longitude,md5,mongodb,number,numeric,sha256,ulid,uuid{,3,4,5}{,_rfc4122}}
