package dev.proef.runner.hurlengine.call;

import dev.proef.core.config.HttpSettings;
import dev.proef.core.engine.Cancellation;
import dev.proef.core.engine.Failure;
import dev.proef.core.event.Exchange;
import dev.proef.core.hurl.OptionKind;
import dev.proef.core.hurl.Request;
import dev.proef.core.pack.Actor;
import dev.proef.runner.http.Addresses;
import dev.proef.runner.http.Outgoing;
import dev.proef.runner.http.SharedConnections;
import dev.proef.runner.http.Transfer;
import dev.proef.runner.http.Transport;
import dev.proef.runner.http.TransportException;
import dev.proef.runner.http.Url;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Makes the requests of one scenario, and keeps its cookies and connections. For one thread. */
public final class Caller implements AutoCloseable {
  /** Holds even for {@code max-redirs: -1}. */
  private static final int MAX_REDIRECTS = 1000;

  private static final int MAX_REDIRECT_BYTES = 64 << 20;

  private final HttpSettings settings;
  private final AssetDirectory assets;
  private final Map<String, String> environment;
  private final RouteChooser routes;
  private final Map<String, CookieJar> jars = new HashMap<>();
  private CookieJar jar;
  private final Transport transport;

  /**
   * Connects nothing yet.
   *
   * @param settings with their paths resolved
   * @param environment read for the home directory and for curl's proxy variables
   * @param jar the cookies, which may outlive it
   */
  public Caller(
      HttpSettings settings,
      AssetDirectory assets,
      Map<String, String> environment,
      CookieJar jar,
      SharedConnections shared) {
    this.transport = new Transport(shared);
    this.jar = jar;
    jars.put(Actor.NOBODY, jar);
    this.settings = settings;
    this.assets = assets;
    this.environment = environment;
    this.routes = new RouteChooser(environment);
  }

  public CookieJar cookiesOf(String actor) {
    return jars.computeIfAbsent(actor, any -> new CookieJar());
  }

  public void useCookiesOf(String actor) {
    jar = cookiesOf(actor);
  }

  /**
   * Sends a request, and follows its redirects if it says so. Every failure is in the result.
   *
   * @param added for each of its last headers, whether it may go to a URL
   */
  public Call call(
      Request request,
      List<Predicate<String>> added,
      Renderer renderer,
      Cancellation cancellation) {
    Chain chain = null;
    try {
      CallOptions options = new CallOptions(request, settings, renderer, assets);
      RequestDraft draft = new RequestDrafter(request, options, renderer, assets).draft();
      chain = new Chain(options, cancellation);
      ScopedHeaders scoped = new ScopedHeaders(draft, request.headers().size(), added, options);
      chain.follow(scoped.first(), scoped);
      return chain.result(Optional.empty());
    } catch (EntryException e) {
      Optional<Failure> failure = Optional.of(e.failure());
      return chain == null ? Call.unsent(failure) : chain.result(failure);
    }
  }

  @Override
  public void close() {
    transport.close();
  }

  /** The exchanges of one call. */
  private final class Chain {
    private final CallOptions options;
    private final Cancellation cancellation;
    private final List<Exchange> exchanges = new ArrayList<>();
    private final List<Exchange> hops = new ArrayList<>();
    private final List<Url> urls = new ArrayList<>();
    private Supplier<Optional<String>> curl = Optional::empty;
    private long redirectBytes;

    Chain(CallOptions options, Cancellation cancellation) {
      this.options = options;
      this.cancellation = cancellation;
    }

    Call result(Optional<Failure> failure) {
      return new Call(exchanges, hops, urls, curl, failure);
    }

    void follow(RequestDraft first, ScopedHeaders scoped) {
      List<String> cookies = cookies(first, options.withHeaders(first.headers()));
      curl = () -> CurlCommand.of(first, options, cookies);
      RequestDraft draft = first;
      while (true) {
        Exchange.Response response = authenticate(draft);
        hops.add(exchanges.get(exchanges.size() - 1));
        urls.add(draft.url());
        Optional<String> location = response.headers().first("Location");
        if (!options.followsRedirects() || response.status() / 100 != 3 || location.isEmpty()) {
          return;
        }
        checkLimits(response);
        draft =
            scoped.next(
                draft.redirected(
                    response.status(),
                    target(draft.url(), location.get()),
                    options.flag(OptionKind.LOCATION_TRUSTED)));
      }
    }

    private void checkLimits(Exchange.Response redirect) {
      long allowed = options.maxRedirects();
      long limit = allowed < 0 ? MAX_REDIRECTS : Math.min(allowed, MAX_REDIRECTS);
      if (hops.size() > limit) {
        throw EntryException.system(options.url(), "too many redirects: the limit is " + limit);
      }
      redirectBytes += redirect.body().size();
      redirectBytes += redirect.compressedBody().map(Exchange.Body::size).orElse(0);
      for (Exchange.Header header : redirect.headers().all()) {
        // 128 bytes stand for the header's Java objects, which outweigh a short header's text.
        redirectBytes += header.name().length() + header.value().length() + 128;
      }
      if (redirectBytes > MAX_REDIRECT_BYTES) {
        throw EntryException.system(
            options.url(), "the redirects together are larger than the limit of 64 MiB");
      }
    }

    private Url target(Url from, String location) {
      try {
        return from.resolve(location);
      } catch (URISyntaxException e) {
        throw EntryException.user(
            options.url(), "the redirect to `" + location + "` is not valid: " + e.getReason());
      }
    }

    private Exchange.Response authenticate(RequestDraft draft) {
      Exchange.Headers stated = WireHeaders.stated(draft, options);
      Optional<Login> login =
          stated.first("Authorization").isPresent()
              ? Optional.empty()
              : draft.user().isPresent()
                  ? draft.user().map(Login::parse)
                  : ambientLogin(draft.url());
      if (login.isEmpty()) {
        return send(draft, stated, List.of(), true);
      }
      Optional<CallOptions.Text> aws = options.last(OptionKind.AWS_SIGV4);
      if (aws.isPresent()) {
        AwsSigner signer = new AwsSigner(aws.get(), draft.url(), login.get());
        return send(draft, stated, signer.sign(draft, stated, Instant.now()), true);
      }
      if (options.flag(OptionKind.DIGEST)) {
        return digest(draft, stated, login.get());
      }
      return send(draft, stated, List.of(WireHeaders.basic(login.get().joined())), true);
    }

    /** Like curl, it asks for the challenge without the body, which would only be refused. */
    private Exchange.Response digest(RequestDraft draft, Exchange.Headers stated, Login login) {
      Exchange.Response first = send(draft, stated, List.of(), false);
      if (first.status() == 401) {
        Function<DigestChallenge, Exchange.Response> answer =
            challenge ->
                send(draft, stated, List.of(challenge.answer(login, draft, options.url())), true);
        Exchange.Response second = DigestChallenge.in(first.headers()).map(answer).orElse(first);
        return DigestChallenge.in(second.headers())
            .filter(challenge -> second.status() == 401 && challenge.isStale())
            .map(answer)
            .orElse(second);
      }
      boolean bodyIsOwed = first.status() < 300 && !draft.content().body().isEmpty();
      return bodyIsOwed ? send(draft, stated, List.of(), true) : first;
    }

    private Optional<Login> ambientLogin(Url url) {
      Optional<Login> inUrl = url.credentials().map(Login::parse);
      Optional<Path> file = options.path(OptionKind.NETRC_FILE);
      boolean optional = options.flag(OptionKind.NETRC_OPTIONAL);
      if ((optional && inUrl.isPresent())
          || (file.isEmpty() && !optional && !options.flag(OptionKind.NETRC))) {
        return inUrl;
      }
      return file.or(() -> Netrc.inHome(environment))
          .flatMap(path -> Netrc.login(path, url.host(), inUrl.map(Login::name)))
          .or(() -> inUrl);
    }

    private Exchange.Response send(
        RequestDraft draft,
        Exchange.Headers stated,
        List<Exchange.Header> credentials,
        boolean withBody) {
      Transfer transfer =
          new Transfer(
              routes.to(draft.url(), options),
              options.timeout(),
              options.connectTimeout(),
              options.bytesPerSecond());
      Outgoing request =
          WireHeaders.complete(
              draft, options, stated, credentials, cookies(draft, stated), withBody);
      Transport.Outcome outcome = transport.send(request, transfer, cancellation);
      exchanges.add(outcome.exchange());
      if (outcome.failure().isPresent()) {
        TransportException failure = outcome.failure().get();
        throw failure.kind() == TransportException.Kind.SETUP
            ? EntryException.user(options.url(), failure.reason())
            : EntryException.system(options.url(), failure.reason());
      }
      Exchange.Response response = outcome.exchange().response().orElseThrow();
      if (settings.cookieStore()) {
        for (String cookie : response.headers().values("Set-Cookie")) {
          jar.store(cookie, site(draft, stated), Instant.now());
        }
      }
      return response;
    }

    private List<String> cookies(RequestDraft draft, Exchange.Headers stated) {
      return jar.isEmpty() ? List.of() : jar.pairsFor(site(draft, stated), Instant.now());
    }

    /** Cookies belong to the host that the request names, which a written Host header changes. */
    private CookieJar.Site site(RequestDraft draft, Exchange.Headers stated) {
      String host =
          stated
              .first("Host")
              .map(name -> RouteChooser.withoutBrackets(name.replaceFirst(":\\d*$", "")))
              .orElse(draft.url().host())
              .toLowerCase(Locale.ROOT);
      return new CookieJar.Site(
          host, draft.url().sentPath(), draft.url().secure() || Addresses.isLoopback(host));
    }
  }
}
