package dev.proef.core.hurl;

/** A key of the {@code [Options]} section. */
public enum OptionKind implements HurlKeyword {
  AWS_SIGV4(
      "aws-sigv4",
      Takes.TEXT,
      "Signs the request with AWS Signature V4: `provider1:provider2:region:service`."),
  CACERT("cacert", Takes.FILE, "A PEM file of the certificate authorities to trust."),
  CERT("cert", Takes.CERTIFICATE, "A PEM client certificate, optionally followed by `:password`."),
  COMPRESSED("compressed", Takes.BOOLEAN, "Asks for a compressed response."),
  CONNECT_TIMEOUT("connect-timeout", Takes.DURATION, "How long connecting may take."),
  CONNECT_TO("connect-to", Takes.TEXT, "Connects elsewhere: `host:port:otherHost:otherPort`."),
  DELAY("delay", Takes.DURATION, "Waits before sending the request."),
  DIGEST("digest", Takes.BOOLEAN, "Sends `user` by Digest authentication."),
  FAIL_WITH_BODY(
      "fail-with-body",
      Takes.BOOLEAN,
      "Writes the `output` file after a failed assert too. Needs Hurl 8.1."),
  HEADER("header", Takes.TEXT, "Adds a header, written `Name: value`."),
  HTTP1_0("http1.0", Takes.BOOLEAN, "Speaks HTTP/1.0."),
  HTTP1_1("http1.1", Takes.BOOLEAN, "Speaks HTTP/1.1."),
  HTTP2("http2", Takes.BOOLEAN, "Speaks HTTP/2 where the server can."),
  HTTP2_PRIOR_KNOWLEDGE(
      "http2-prior-knowledge",
      Takes.BOOLEAN,
      "Speaks HTTP/2 at once, without TLS or an upgrade. Needs Hurl 8.1."),
  HTTP3("http3", Takes.BOOLEAN, "Speaks HTTP/3."),
  INSECURE("insecure", Takes.BOOLEAN, "Accepts any server certificate."),
  IPV4("ipv4", Takes.BOOLEAN, "Uses only IPv4 addresses."),
  IPV6("ipv6", Takes.BOOLEAN, "Uses only IPv6 addresses."),
  KEY("key", Takes.FILE, "The PEM private key of the client certificate."),
  LIMIT_RATE("limit-rate", Takes.NATURAL, "The most bytes to transfer per second."),
  LOCATION("location", Takes.BOOLEAN, "Follows redirects."),
  LOCATION_TRUSTED(
      "location-trusted",
      Takes.BOOLEAN,
      "Follows redirects, and sends credentials to other hosts too."),
  MAX_REDIRS("max-redirs", Takes.COUNT, "The most redirects to follow; -1 sets no limit."),
  MAX_TIME("max-time", Takes.DURATION, "How long the whole exchange may take."),
  NEGOTIATE("negotiate", Takes.BOOLEAN, "Authenticates by SPNEGO."),
  NETRC("netrc", Takes.BOOLEAN, "Takes credentials from `~/.netrc`."),
  NETRC_FILE("netrc-file", Takes.TEXT, "Takes credentials from this netrc file."),
  NETRC_OPTIONAL(
      "netrc-optional",
      Takes.BOOLEAN,
      "Takes credentials from a netrc file, unless the URL has them."),
  NO_HEADER(
      "no-header",
      Takes.TEXT,
      "Leaves out every header of this name, a default one too. Needs Hurl 8.1."),
  NO_JSONPATH_COERCION(
      "no-jsonpath-coercion",
      Takes.BOOLEAN,
      "Makes `jsonpath` give a list, even of one match or none. Needs Hurl 8.1."),
  NTLM("ntlm", Takes.BOOLEAN, "Authenticates by NTLM."),
  OUTPUT("output", Takes.FILE, "Writes the response body to this file."),
  PATH_AS_IS("path-as-is", Takes.BOOLEAN, "Leaves `/../` and `/./` in the URL's path."),
  PINNEDPUBKEY(
      "pinnedpubkey",
      Takes.TEXT,
      "Requires this server key: a file, or `sha256//` and its Base64 digest."),
  PROXY("proxy", Takes.TEXT, "Sends the request through this proxy."),
  REPEAT("repeat", Takes.COUNT, "How many times to run the entry; -1 never stops."),
  RESOLVE("resolve", Takes.TEXT, "Gives a host an address: `host:port:address`."),
  RETRY("retry", Takes.COUNT, "How many more times to try a failing entry; -1 sets no limit."),
  RETRY_INTERVAL("retry-interval", Takes.DURATION, "The wait between tries."),
  SKIP("skip", Takes.BOOLEAN, "Leaves the entry out."),
  TLS_MAX(
      "tls-max",
      Takes.TEXT,
      "The newest TLS version to accept: `1.0`, `1.1`, `1.2` or `1.3`. Needs Hurl 8.1."),
  TLS_MIN(
      "tls-min",
      Takes.TEXT,
      "The oldest TLS version to accept: `1.0`, `1.1`, `1.2` or `1.3`. Needs Hurl 8.1."),
  UNIX_SOCKET("unix-socket", Takes.TEXT, "Connects through this Unix socket."),
  USER("user", Takes.TEXT, "Credentials, written `name:password`."),
  VARIABLE("variable", Takes.VARIABLE, "Sets `name=value` for this entry and the later ones."),
  VERBOSE("verbose", Takes.BOOLEAN, "Logs the exchange."),
  VERBOSITY("verbosity", Takes.VERBOSITY, "How much to log: `brief`, `verbose` or `debug`."),
  VERY_VERBOSE("very-verbose", Takes.BOOLEAN, "Logs the exchange with its bodies.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Description description;

  private final Takes takes;

  OptionKind(String spelling, Takes takes, String help) {
    this.description = new Description(spelling, help);
    this.takes = takes;
  }

  @Override
  public Description description() {
    return description;
  }

  /** What kind of value follows the key. */
  public Takes takes() {
    return takes;
  }

  /** The kinds of option value. A boolean, number or duration may also be a placeholder. */
  public enum Takes {
    /** An {@link Operand.Bool}. */
    BOOLEAN,
    /** An {@link Operand.Int} from 0. */
    NATURAL,
    /** An {@link Operand.Int} from -1. */
    COUNT,
    /** An {@link Operand.Time}. */
    DURATION,
    /** A {@link HurlString}. */
    TEXT,
    /** A {@link HurlString} that names a file. */
    FILE,
    /** A {@link HurlString}: a file, then perhaps a colon and a password. */
    CERTIFICATE,
    /** An {@link Operand.Definition}. */
    VARIABLE,
    /** A {@link HurlString}: {@code brief}, {@code verbose} or {@code debug}. */
    VERBOSITY
  }
}
