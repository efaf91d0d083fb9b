package dev.proef.runner.redact;

import dev.proef.core.event.Exchange;
import dev.proef.core.template.CredentialText;
import dev.proef.core.template.Credentials;
import dev.proef.core.text.Hashes;
import dev.proef.core.text.MultiStringSearch;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Replaces secrets and credentials with {@code ***}, in whatever form an API or a message gives
 * them back.
 *
 * <p>Base64 and hex change every character, so those forms of a secret are listed beforehand.
 * Escaping may change any subset, so it is undone in the text instead: see {@link DecodedText}. All
 * of it works on UTF-8 bytes, held as Latin-1 strings. Any thread may use it.
 */
public final class Redactor {
  private static final Charset BYTES = StandardCharsets.ISO_8859_1;

  /** Large texts are searched piece by piece, so that the extra memory stays small. */
  private static final int WINDOW = 1 << 18;

  /** How much longer nested escapes can make a byte. */
  private static final int GROWTH = 16;

  private static final int ESCAPE_LAYERS = 3;

  /** A shorter piece of base64 would turn up by chance. */
  private static final int SHORTEST_PIECE = 4;

  /** From this length on, hex and base64 of a value are runs that {@link DecodedText} undoes. */
  private static final int DECODABLE = 18;

  /** A body with more named credentials is a list of them, and decoding each would be slow. */
  private static final int MANY_NAMED = 100;

  private final MultiStringSearch secretForms = new MultiStringSearch();
  private final MultiStringSearch forms = new MultiStringSearch();

  /** Hashes of the values that need no second look. */
  private final Set<Long> known = ConcurrentHashMap.newKeySet();

  /** Hashes of the texts that were sent as credentials, and are masked if they ever will be. */
  private final Set<Long> judged = ConcurrentHashMap.newKeySet();

  private volatile String runId = "";

  /** Masks one of the suite's secrets, all of which are added before the run starts. */
  public synchronized void addSecret(String secret) {
    if (!secret.isEmpty()) {
      addForms(secret, secretForms, true);
      add(secret);
    }
  }

  /** A suite may well send the run's id in a cookie, and it must stay readable in paths. */
  public void spareRunId(String id) {
    runId = id;
  }

  /** Masks this value from now on. An empty one is ignored. */
  public void add(String value) {
    addOnce(value, true);
  }

  /** Masks from now on what is sent as a credential, unless it is too ordinary for that. */
  public void addCredential(String sent) {
    // Every request of a scenario sends the same one, and telling what it is costs several regexes.
    long hash = Hashes.fnv1a(sent);
    if (!judged.contains(hash)) {
      judge(sent);
      if (runId.isEmpty() || !sent.contains(runId)) {
        judged.add(hash);
      }
    }
  }

  private void judge(String sent) {
    String value = CredentialText.withoutScheme(sent.strip());
    addInsideUrl(value);
    if (CredentialText.loginOf(value).isEmpty()
        && !value.equals(runId)
        && !Credentials.isOrdinary(value)) {
      addOnce(value, value.length() < DECODABLE);
      if (value.indexOf('%') >= 0) {
        // A cookie or a URL's password is often encoded, and comes back plain.
        String plain = DecodedText.withoutPercent(value);
        addOnce(Credentials.isOrdinary(plain) ? "" : plain, false);
      }
    }
  }

  /**
   * Masks from now on the credentials in a URL's login and query, and says whether it has any. The
   * rest stays readable, and a contract can still be matched against it.
   */
  public boolean addInsideUrl(String url) {
    Optional<String> login = CredentialText.loginOf(url);
    login.ifPresent(it -> CredentialText.findInLogin(it, this::addCredential));
    List<String> inQuery = CredentialText.inQueryOf(url);
    inQuery.forEach(this::addCredential);
    return login.isPresent() || !inQuery.isEmpty();
  }

  /** Masks from now on what a text holds under credentials' names. */
  public void addNamedIn(String text) {
    NamedCredentials.in(bytesOf(text)).forEach(it -> addCredential(it.value()));
  }

  /** Masks from now on an environment variable's value, unless it is too ordinary for that. */
  public void addVariable(String name, String value) {
    if (Credentials.isSurelySecret(name, value)) {
      add(value);
    }
    addCredential(value);
  }

  /** Masks from now on the credentials that an exchange sent, and those that it was given. */
  public void addCredentialsOf(Exchange exchange) {
    CredentialHeaders.find(exchange, this::addCredential);
  }

  private void addOnce(String value, boolean listEncodings) {
    long hash = Hashes.fnv1a(value) + (listEncodings ? 1 : 0);
    if (!value.isEmpty() && !known.contains(hash)) {
      synchronized (this) {
        addForms(value, forms, listEncodings);
        known.add(hash);
      }
    }
  }

  private static void addForms(String whole, MultiStringSearch to, boolean listEncodings) {
    // A header loses the white space around its value.
    for (String value : new HashSet<>(List.of(whole, whole.strip()))) {
      byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
      to.add(new String(utf8, BYTES));
      if (listEncodings) {
        addEncodings(utf8, to);
      }
      // Servers that take headers for Latin-1, or answer in it or in UTF-16.
      to.add(new String(value.getBytes(StandardCharsets.UTF_16LE), BYTES));
      to.add(new String(value.getBytes(StandardCharsets.UTF_16BE), BYTES));
      if (utf8.length > value.length()) {
        to.add(bytesOf(new String(utf8, BYTES)));
        if (BYTES.newEncoder().canEncode(value)) {
          to.add(value);
        }
      }
    }
  }

  public boolean isEmpty() {
    return forms.isEmpty();
  }

  /** Whether the text holds a masked value in any form. */
  public boolean finds(String text) {
    return !isEmpty() && !hidden(bytesOf(text), forms).isEmpty();
  }

  /** Whether the text holds one of the suite's secrets in any form. */
  public boolean findsSecret(String text) {
    return !secretForms.isEmpty() && !hidden(bytesOf(text), secretForms).isEmpty();
  }

  public String mask(String text) {
    return mask(CredentialHeaders.maskedUrls(text), forms);
  }

  /** Masks the suite's secrets alone, so that a name is the same from a run's start to its end. */
  public String maskName(String name) {
    return mask(name, secretForms);
  }

  public Exchange mask(Exchange exchange) {
    byte[] sent = exchange.request().body().bytes();
    return CredentialHeaders.masked(exchange)
        .redact(
            this::maskNamed,
            body ->
                body == sent
                    ? maskStart(body, body.length, NamedCredentials::in)
                    : maskReply(exchange, body, body.length));
  }

  /** Also masks each value that the text names as a credential, however ordinary it is. */
  public String maskNamed(String text) {
    String masked = mask(text);
    String bytes = bytesOf(masked);
    List<NamedCredentials.Found> named = NamedCredentials.in(bytes);
    return named.isEmpty()
        ? masked
        : new String(
            replace(bytes, with(named, new BitSet()), bytes.length()), StandardCharsets.UTF_8);
  }

  String maskCurl(String command) {
    return maskNamed(CredentialHeaders.maskedCurl(command));
  }

  private static String mask(String text, MultiStringSearch wanted) {
    if (wanted.isEmpty()) {
      return text;
    }
    String bytes = bytesOf(text);
    BitSet hidden = hidden(bytes, wanted);
    return hidden.isEmpty()
        ? text
        : new String(replace(bytes, hidden, bytes.length()), StandardCharsets.UTF_8);
  }

  /** Leaves its argument as it is, and may return it. */
  public byte[] mask(byte[] body) {
    return maskStart(body, body.length, NamedCredentials::in);
  }

  /** The first bytes of an exchange's reply, masked also where the cut goes through a secret. */
  byte[] maskReply(Exchange exchange, byte[] body, int limit) {
    return maskStart(body, limit, bytes -> NamedCredentials.inReply(exchange, bytes));
  }

  byte[] maskStart(byte[] body, int limit, Function<String, List<NamedCredentials.Found>> named) {
    int length = Math.min(limit, body.length);
    int searched = (int) Math.min(body.length, (long) length + overlap(forms));
    String bytes = new String(body, 0, searched, BYTES);
    List<NamedCredentials.Found> found = named.apply(bytes);
    BitSet hidden = with(found, new BitSet());
    if (!isEmpty()) {
      hidden.or(hidden(found.size() > MANY_NAMED ? blanked(bytes, hidden) : bytes, forms));
    }
    return hidden.isEmpty() && length == body.length ? body : replace(bytes, hidden, length);
  }

  private static String blanked(String bytes, BitSet hidden) {
    StringBuilder rest = new StringBuilder(bytes);
    hidden.stream().forEach(i -> rest.setCharAt(i, '*'));
    return rest.toString();
  }

  private static BitSet with(List<NamedCredentials.Found> named, BitSet hidden) {
    for (NamedCredentials.Found found : named) {
      hidden.set(found.start(), found.isText() ? found.end() : found.start());
    }
    return hidden;
  }

  /** Masks these bytes from now on, also in hex and base64. */
  public synchronized void addBytes(byte[] bytes) {
    forms.add(new String(bytes, BYTES));
    addEncodings(bytes, forms);
  }

  private static void addEncodings(byte[] utf8, MultiStringSearch to) {
    to.add(HexFormat.of().formatHex(utf8));
    to.add(HexFormat.of().withUpperCase().formatHex(utf8));
    for (Base64.Encoder encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
      to.add(encoder.encodeToString(utf8));
      to.add(encoder.withoutPadding().encodeToString(utf8));
      // Inside a longer value, such as user:secret, it starts at one of three places in a group.
      // The characters at its edges then depend on its neighbours too.
      for (int shift = 0; shift < 3; shift++) {
        byte[] shifted = new byte[shift + utf8.length];
        System.arraycopy(utf8, 0, shifted, shift, utf8.length);
        int start = (shift * 8 + 5) / 6;
        int end = shifted.length * 8 / 6;
        if (end - start >= SHORTEST_PIECE) {
          to.add(encoder.encodeToString(shifted).substring(start, end));
        }
      }
    }
  }

  private static BitSet hidden(String bytes, MultiStringSearch wanted) {
    BitSet hidden = new BitSet();
    int overlap = overlap(wanted);
    int step = Math.max(WINDOW, overlap);
    for (long start = 0; start < bytes.length(); start += step) {
      int end = (int) Math.min(bytes.length(), start + step + overlap);
      search(DecodedText.of(bytes, (int) start, end), wanted, ESCAPE_LAYERS, hidden);
    }
    return hidden;
  }

  /** Layer by layer, so that a text that two orders of escapes lead to is searched once. */
  private static void search(
      DecodedText text, MultiStringSearch wanted, int layers, BitSet hidden) {
    Set<String> seen = new HashSet<>();
    List<DecodedText> views = List.of(text);
    for (int left = layers; !views.isEmpty(); left--) {
      List<DecodedText> deeper = new ArrayList<>();
      for (DecodedText view : views) {
        wanted.find(view.text(), (start, end) -> hidden.set(view.origin(start), view.origin(end)));
        if (left > 0) {
          for (DecodedText run : view.runs()) {
            search(run, wanted, left - 1, hidden);
          }
          for (DecodedText next : view.oneLayerLess()) {
            if (seen.add(next.text())) {
              deeper.add(next);
            }
          }
        }
      }
      views = deeper;
    }
  }

  private static int overlap(MultiStringSearch wanted) {
    return wanted.longest() * GROWTH;
  }

  private static byte[] replace(String bytes, BitSet hidden, int length) {
    StringBuilder masked = new StringBuilder(length);
    int copied = 0;
    for (int start = hidden.nextSetBit(0);
        start >= 0 && start < length;
        start = hidden.nextSetBit(copied)) {
      masked.append(bytes, copied, start).append(Credentials.MASK);
      copied = hidden.nextClearBit(start);
    }
    return masked.append(bytes, Math.min(copied, length), length).toString().getBytes(BYTES);
  }

  static String bytesOf(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), BYTES);
  }
}
