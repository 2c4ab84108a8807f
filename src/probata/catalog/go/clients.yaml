# HTTP clients and their dialers: net/http's, Resty, retryablehttp, fasthttp and Colly.
version: 1

aliases:
  "github.com/go-resty/resty{,/v2}": resty
  resty.dev/v3: resty
  resty.Request: resty.Client
  github.com/hashicorp/go-retryablehttp: retryablehttp
  github.com/valyala/fasthttp: fasthttp
  "github.com/gocolly/colly{,/v2}": colly
  code.dny.dev/ssrf: ssrf

# One that is screened looks at each address that it connects to. One that is public refuses all the internal ones.
types:
  - {names: net.ScreenedDialer, extends: net.Dialer}
  - {names: net.PublicDialer, extends: net.ScreenedDialer}
  - {names: net/http.ScreenedTransport, extends: net/http.Transport}
  - {names: net/http.PublicTransport, extends: net/http.ScreenedTransport}
  - {names: net/http.ScreenedClient, extends: net/http.Client}
  - {names: net/http.PublicClient, extends: net/http.ScreenedClient}

attributes:
  - {names: net/http.DefaultClient, type: net/http.Client}

calls:
  - {names: [net/http.Client, net/http.Transport, net.Dialer, net/http.RoundTripper.RoundTrip], passes: []}
  - {names: "net/http.{,Client.}{Get,Head,Post,PostForm}", sink: {ssrf: 0}, source: reply}
  - {names: [net/http.NewRequest, retryablehttp.NewRequest], sink: {ssrf: 1}, passes: []}
  - {names: [net/http.NewRequestWithContext, retryablehttp.NewRequestWithContext], sink: {ssrf: 2}, passes: []}
  - {names: net/http.Client.Do, source: reply}
  - {names: net/http/httputil.NewSingleHostReverseProxy, sink: {ssrf: 0}, passes: []}
  - {names: ["net.Dial{,Timeout}", net.Dialer.Dial, crypto/tls.Dial], sink: {ssrf: 1}, passes: []}
  - {names: "net.{,Screened,Public}Dialer.DialContext", sink: {ssrf: 2}, passes: []}
  - {names: "*.AuthCodeURL", passes: [self]}

  # Addresses.
  - {names: net.JoinHostPort, op: adjoin}
  - {names: [net.SplitHostPort, net/netip.AddrPort.Addr], op: host}
  - {names: net.ParseIP, op: same, returns: net.IP, effect: {admits: '[\w.:]', note: admits only an address}}
  - {names: "net/netip.ParseAddr{,Port}", op: same, effect: {mark: weak, note: "admits any text as the zone of an IPv6 address, after its `%`"}}
  - {names: net/netip.ParseAddrPort, returns: net/netip.AddrPort}
  - {names: [net/netip.ParseAddr, net/netip.AddrPort.Addr], returns: net/netip.Addr}
  - {names: [net.IP.To16, net/netip.Addr.Unmap], op: same, returns: self}
  - {names: "{net.IP,net/netip.Addr}.IsLoopback", guard: &outside {mark: outside, detail: [loopback], arg: self, holds: if-false, note: tests the address}}
  - {names: "{net.IP,net/netip.Addr}.IsPrivate", guard: {<<: *outside, detail: [private]}}
  - {names: "{net.IP,net/netip.Addr}.IsLinkLocalUnicast", guard: {<<: *outside, detail: [link-local]}}
  - {names: "{net.IP,net/netip.Addr}.IsUnspecified", guard: {<<: *outside, detail: [unspecified]}}
  - {names: "{net.IP,net/netip.Addr}.IsGlobalUnicast", guard: {<<: *outside, detail: [loopback, link-local, unspecified], holds: if-true}}
  - {names: "{net.IPNet,net/netip.Prefix}.Contains", guard: {<<: *outside, detail: [], arg: 0}}

  # `Control` is given the address after the name is resolved, for each redirect too.
  - {names: ssrf.New, passes: [], returns: ssrf.Guardian}
  - {names: ssrf.Guardian.Safe, passes: []}
  - {names: net.Dialer, when: {Control: &testing [tests-address, ssrf.Guardian.Safe]}, returns: net.ScreenedDialer}
  - {names: net.Dialer, when: {ControlContext: *testing}, returns: net.ScreenedDialer}
  - {names: net.Dialer, only: {Control: [refuses-internal], ControlContext: [absent]}, returns: net.PublicDialer}
  - {names: net.Dialer, only: {ControlContext: [refuses-internal]}, returns: net.PublicDialer}
  - {names: &control "net.Dialer.Control{,Context}=", becomes: net.Dialer}
  - {names: *control, when: {0: *testing}, becomes: net.ScreenedDialer}
  - {names: *control, only: {0: [refuses-internal]}, becomes: net.PublicDialer}

  # Through a proxy, the dialer sees only the proxy's address. A dialer for TLS takes its place.
  - names: net/http.Transport
    when: {DialContext: &dialing [tests-address, net.ScreenedDialer, "net.ScreenedDialer.DialContext", "net.PublicDialer.DialContext"]}
    returns: net/http.ScreenedTransport
  - names: net/http.Transport
    only: {DialContext: [net.PublicDialer.DialContext], Proxy: [absent, null], DialTLS: [absent], DialTLSContext: [absent]}
    returns: net/http.PublicTransport
  - {names: net/http.Transport.Clone, passes: [], returns: self}
  - {names: net/http.Transport.DialContext=, becomes: net/http.Transport}
  - {names: net/http.Transport.DialContext=, when: {0: *dialing}, becomes: net/http.ScreenedTransport}
  - {names: "net/http.PublicTransport.{Proxy,DialTLS,DialTLSContext}=", unless: {0: [null]}, becomes: net/http.ScreenedTransport}

  - {names: net/http.Client, when: {Transport: [net/http.ScreenedTransport]}, returns: net/http.ScreenedClient}
  - {names: net/http.Client, only: {Transport: [net/http.PublicTransport]}, returns: net/http.PublicClient}
  - {names: net/http.Client.Transport=, becomes: net/http.Client}
  - {names: net/http.Client.Transport=, when: {0: [net/http.ScreenedTransport]}, becomes: net/http.ScreenedClient}
  - {names: net/http.Client.Transport=, only: {0: [net/http.PublicTransport]}, becomes: net/http.PublicClient}

  - names: &connecting ["net/http.Client.{Get,Head,Post,PostForm}", net.Dialer.Dial, "net.{,Screened,Public}Dialer.DialContext"]
    only: &public {self: [net/http.PublicClient, net.PublicDialer]}
    covers: &refused {mark: safe, detail: [ssrf], arg: self, note: connects through a dialer that refuses every internal address}
  - names: *connecting
    when: &screened {self: [net/http.ScreenedClient, net.ScreenedDialer]}
    unless: *public
    covers: &tested {mark: conditional, detail: [ssrf], arg: self, note: may connect through a dialer that tests the address}
  - {names: net/http.Client.Do, only: *public, covers: {<<: *refused, arg: 0}}
  - {names: net/http.Client.Do, when: *screened, unless: *public, covers: {<<: *tested, arg: 0}}

  - {names: ["resty.{New,NewWithClient}", resty.Client.<any>], passes: [], returns: resty.Client}
  - {names: "resty.Client.{Get,Head,Post,Put,Patch,Delete,Options}", sink: {ssrf: 0}, source: reply}
  - {names: resty.Client.Execute, sink: {ssrf: 1}, source: reply}
  - {names: "resty.Client.Set{BaseURL,HostURL,Proxy}", sink: {ssrf: 0}, passes: [], returns: resty.Client}
  - {names: retryablehttp.NewClient, returns: retryablehttp.Client}
  - {names: "retryablehttp.{,Client.}{Get,Head,Post,PostForm}", sink: {ssrf: 0}, source: reply}
  - {names: fasthttp.AcquireRequest, returns: fasthttp.Request}
  - {names: "fasthttp.Request.Set{RequestURI,Host}", sink: {ssrf: 0}, passes: []}
  - {names: "fasthttp.{,Client.}{Get,GetTimeout,GetDeadline,Post}", sink: {ssrf: 1}, passes: []}
  - {names: colly.NewCollector, only: {0: [absent]}, returns: colly.Collector}
  - {names: "colly.Collector.{Visit,Head,Post,PostRaw}", sink: {ssrf: 0}, passes: []}
