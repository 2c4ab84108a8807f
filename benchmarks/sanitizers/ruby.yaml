file: probes.rb
install: |
  apt-get download -qq 'ruby-actionview=2:6.1.*' 'ruby-activesupport=2:6.1.*' 'ruby-rails-html-sanitizer=1.4.*' 'ruby-loofah=2.19.*' \
    'ruby-rack=2.2.*' 'ruby-net-ldap=0.17.*' 'ruby-sanitize=6.0.*' ruby-nokogiri ruby-mini-portile2 ruby-crass ruby-i18n ruby-concurrent \
    ruby-tzinfo ruby-zeitwerk ruby-erubi ruby-builder ruby-rails-dom-testing libxslt1.1
  for package in *.deb; do dpkg -x "$package" libraries; done
run: |
  export LD_LIBRARY_PATH=$(dirname "$(find libraries -name 'libxslt.so.1')")
  export RUBYLIB=$(find "$PWD/libraries" -type d \( -path '*/gems/*/lib' -o -name vendor_ruby -o -name concurrent-ruby -o -path '*/extensions/*/*/*' \) | tr '\n' :)
  ruby -W0 probes.rb
always: "true"
imports: ""
audited:
  start: |
    class Probes < ActionView::Base
  each: |
    def probeNUMBER; x = params[:x]; system(RESULT) if CHECK; end
  end: |
    end
executed:
  start: |
    %w[active_support/all action_view rails-html-sanitizer base64 bigdecimal cgi digest erb ipaddr json net/ldap openssl
       pathname rack/utils sanitize shellwords time uri].each { |library| require library }
    Time.zone = "UTC"
    include ActionView::Helpers
    include ERB::Util
    def self.safe_list_sanitizer = Rails::Html::SafeListSanitizer.new
    def Object.safe_list_sanitizer = Rails::Html::SafeListSanitizer.new
    def Object.full_sanitizer = Rails::Html::FullSanitizer.new
    probes = []
  each: |
    probes << ->(x) { RESULT if CHECK }
  end: |
    $stdin.each_line do |line|
      number, given = line.split
      result = (probes[number.to_i].([given.to_s].pack("H*").force_encoding("UTF-8")) rescue nil)
      puts result.nil? ? "-" : result.to_s.unpack1("H*")
    end

probes:
  # Values with no free text.
  - {names: "*.{to_i,to_f,to_d,ord,hex}", gives: x.LAST, samples: &number ["12"]}
  - {names: "*.to_r", gives: x.LAST.to_f, samples: *number}
  - {names: "*.{round,floor,ceil,abs}", gives: x.to_f.LAST, samples: *number}
  - {names: "Kernel.{Integer,Float,BigDecimal}", gives: LAST(x), samples: *number}
  - {names: "Kernel.{Integer,Float}", checks: "(LAST(x); true)", samples: *number}
  - {names: "*.to_date", gives: x.LAST, samples: &date ["2020-01-02"]}
  - {names: "Date.{parse,strptime,iso8601}", samples: *date}
  - {names: "Digest.{MD5,SHA1,SHA256,SHA384,SHA512}.hexdigest"}

  # Strings.
  - {names: "*.inspect", gives: x.LAST}
  - {names: "*.parameterize", gives: x.LAST}
  - {names: "Base64.{,strict_,urlsafe_}encode64"}
  - {names: ["CGI.{escapeHTML,escape_html,escape}", "ERB.Util.{html_escape,h,url_encode,u}", "Rack.Utils.{escape_html,escape}", URI.encode_www_form_component]}
  - {names: "*.to_query", gives: "x.LAST('a')", frame: ^a=}
  - {names: "JSON.{generate,dump,pretty_generate}", frame: '^"|"$'}
  - {names: "Shellwords.{escape,shellescape}"}
  - {names: "*.shellescape", gives: x.LAST}
  - {names: "File.{basename,extname}", samples: [a.b], frame: ^/$}
  - {names: "Pathname.{basename,extname}", gives: Pathname.new(x).LAST, samples: [a.b], frame: ^/$}
  - {names: Net.LDAP.Filter.escape}

  # Rails' helpers.
  - {names: "ActionView.Helpers.{h,html_escape,html_escape_once,escape_once,j,escape_javascript,json_escape,u,url_encode,strip_tags}", gives: LAST(x)}
  - {names: ActionView.Helpers.sanitize, gives: LAST(x), samples: &markup [ab, "<b title='a'>c</b>"]}
  - {names: Sanitize.fragment, samples: *markup}

assumed:
  It gives a number, a time or an address, or admits only those or a listed scheme:
    - "*.{created_at,updated_at,id,in_time_zone,to_datetime,to_time,instance_of?,is_a?,kind_of?}"
    - Date.{at,rfc3339}
    - "{DateTime,Time}.{at,iso8601,parse,rfc3339,strptime}"
    - Time.zone.{at,parse}
    - "{IPAddr,IPSocket.getaddress,Resolv.getaddress,Resolv.getaddresses,Kernel.<case>,URI.Generic.scheme=}"
    - type:{BigDecimal,Date,DateTime,Float,Integer,Numeric,Rational,Time}
  It gives a digest:
    - "{BCrypt.Password.create,Digest.SHA2.hexdigest,OpenSSL.Digest.hexdigest,OpenSSL.HMAC.hexdigest}"
    - OpenSSL.Digest.{MD5,SHA1,SHA2,SHA256,SHA384,SHA512}.hexdigest
  It gives a plain string, or a pattern for the text as it is: ["*.{to_param,to_s,to_str,to_sym}", Kernel.String, "Regexp.{escape,quote,union}"]
  It is another name for one that is probed, or does the same to each element:
    - "*.{escape_javascript,h,html_escape,j,sanitize,strip_tags,shelljoin,to_json}"
    - ActionView.Helpers.{<address>,<escape>,<html escape>}
    - "{CGI.escapeURIComponent,CGI.h,Rack.Utils.build_query,URI.encode_uri_component,URI.encode_www_form}"
    - ERB.Util.{escape_once,html_escape_once,json_escape}
    - Shellwords.{join,shelljoin}
    - Sinatra.{Base.<html escape>,Base.escape_html,Base.h,Escaping.<escape>}
  It leaves the work to Loofah or to Sanitize:
    - "{*,ActionView.Helpers}.{highlight,simple_format}"
    - Loofah.scrub_{,html4_,html5_}fragment
    - Rails.{Html,HTML,HTML4,HTML5}.{SafeList,WhiteList,Full}Sanitizer.sanitize
    - Sanitize.{clean,document}
  It leaves the work to the database's driver:
    - "*.{escape_literal,quote,quote_column_name,quote_string,quote_table_name}"
    - PG.Connection.{escape,escape_identifier,escape_literal,escape_string,quote_ident}
    - "{Mysql2.Client.escape,SQLite3.Database.quote,Sequel.Database.literal}"
  It is the name of one file: ["*.{original_filename,sanitized}", "Zaru.sanitize!"]
