package dev.proef.lsp.server.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import dev.proef.lsp.server.Wire;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConnectionTest {
  record Word(String text) {}

  private final CompletableFuture<Object> slow = new CompletableFuture<>();
  private final CompletableFuture<Object> gate = new CompletableFuture<>();
  private final AtomicInteger echoes = new AtomicInteger();
  private final Wire wire =
      Wire.to(
          (in, out) -> {
            LspConnection connection = new LspConnection(out);
            register(connection.router());
            return connection.serve(in) ? 0 : 1;
          });

  private void register(Router router) {
    router.request("echo", Word.class, word -> word.text() + echoes.incrementAndGet());
    router.request("break", Word.class, word -> word.text().charAt(99));
    router.request("recurse", Word.class, ConnectionTest::recurse);
    router.notification("break/quietly", Word.class, word -> Integer.parseInt(word.text()));
    router.deferredRequest("slow", JsonObject.class, none -> slow);
    router.request("block", JsonObject.class, none -> gate.join());
    router.deferredCommand(
        "say", Word.class, (word, token) -> CompletableFuture.completedFuture(word));
  }

  @SuppressWarnings("InfiniteRecursion")
  private static String recurse(Word word) {
    return recurse(word) + word.text();
  }

  @AfterEach
  void hangUp() {
    wire.hangUp();
  }

  @Test
  void aFailureCostsOneRequestAndIsReportedOnce() {
    wire.request("initialize", Map.of());
    for (int i = 0; i < 3; i++) {
      assertThatThrownBy(() -> wire.request("break", new Word("x")))
          .hasMessageContaining("StringIndexOutOfBounds");
    }
    assertThat(wire.request("echo", new Word("é🚀")).getAsString()).isEqualTo("é🚀1");
    assertThat(wire.received("window/showMessage")).hasSize(1);
    assertThat(wire.received("window/logMessage").toString()).contains("ConnectionTest");
  }

  @Test
  void outlivesAnOverflowingStackAndAFailingNotification() {
    wire.request("initialize", Map.of());
    assertThatThrownBy(() -> wire.request("recurse", new Word("x")))
        .hasMessageContaining("StackOverflowError");
    wire.notify("break/quietly", new Word("x"));
    assertThat(wire.request("echo", new Word("up")).getAsString()).isEqualTo("up1");
    assertThat(wire.received("window/showMessage")).hasSize(2);
  }

  @Test
  void refusesWhatItCannotServeWithoutAlarmingTheUser() {
    assertThatThrownBy(() -> wire.request("echo", new Word("x"))).hasMessageContaining("first");
    wire.request("initialize", Map.of("capabilities", List.of()));
    wire.notify("$/unheardOf", Map.of());
    assertThatThrownBy(() -> wire.request("unheardOf", Map.of())).hasMessageContaining("has no");
    assertThatThrownBy(() -> wire.request("echo", null)).hasMessageContaining("lacks");
    assertThatThrownBy(() -> command("say", List.of(1))).hasMessageContaining("cannot read");
    assertThatThrownBy(() -> command("sing", Map.of())).hasMessageContaining("no command");
    assertThat(command("say", new Word("hi"))).isEqualTo(new Word("hi"));
    assertThat(wire.received("window/showMessage")).isEmpty();
  }

  @Test
  void cancellingARequestCancelsItsWork() {
    wire.request("initialize", Map.of());
    CompletableFuture<Object> pending = wire.send("slow", null);
    wire.request("echo", new Word("started"));
    pending.cancel(true);
    Wire.await(slow.handle((result, failure) -> true));
    assertThat(slow).isCancelled();
  }

  @Test
  void aRequestCancelledWhileItWaitsIsSkipped() {
    wire.request("initialize", Map.of());
    CompletableFuture<Object> marker = wire.send("slow", null);
    wire.request("echo", new Word("started"));
    CompletableFuture<Object> blocked = wire.send("block", null);
    wire.send("echo", new Word("skipped")).cancel(true);
    // The reader takes cancellations in order, so this one shows that it has seen the first.
    marker.cancel(true);
    Wire.await(slow.handle((result, failure) -> true));
    gate.complete("open");
    Wire.await(blocked);
    assertThat(wire.request("echo", new Word("next")).getAsString()).isEqualTo("next2");
  }

  @Test
  void exitsWithZeroOnlyAfterShutdown() {
    wire.request("initialize", Map.of());
    assertThat(wire.request("shutdown", null).isJsonNull()).isTrue();
    assertThatThrownBy(() -> wire.request("echo", new Word("x"))).hasMessageContaining("late");
    wire.notify("exit", null);
    assertThat(wire.exitCode()).isZero();
  }

  @Test
  void endsWhenItsInputCloses() {
    wire.request("initialize", Map.of());
    assertThat(wire.hangUp()).isEqualTo(1);
  }

  private Word command(String name, Object argument) {
    return wire.request(
        "workspace/executeCommand", new ExecuteCommandParams(name, List.of(argument)), Word.class);
  }
}
