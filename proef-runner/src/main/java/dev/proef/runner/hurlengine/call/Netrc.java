package dev.proef.runner.hurlengine.call;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks up logins in a netrc file. */
final class Netrc {
  /** A macro up to its blank line, a comment, a quoted word or a plain one. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "macdef\\s(?s:.*?)(?:\\n\\r?\\n|\\z)|#.*|\"((?:[^\"\\\\]|\\\\.)*+)\"|([^\\s\\uFEFF]+)");

  private Netrc() {}

  static Optional<Path> inHome(Map<String, String> environment) {
    return Optional.ofNullable(environment.getOrDefault("HOME", environment.get("USERPROFILE")))
        .map(home -> Path.of(home, ".netrc"));
  }

  /** The first entry for the host, and for the user if one is given. A missing file has none. */
  static Optional<Login> login(Path file, String host, Optional<String> user) {
    Map<String, String> entry = null;
    List<Map<String, String>> entries = new ArrayList<>();
    for (Iterator<String> words = words(file).iterator(); words.hasNext(); ) {
      String key = words.next();
      String value = key.equals("default") ? host : words.hasNext() ? words.next() : "";
      if (key.equals("machine") || key.equals("default")) {
        entry = new HashMap<>();
        if (value.equalsIgnoreCase(host)) {
          entries.add(entry);
        }
      } else if (entry != null) {
        entry.put(key, value);
      }
    }
    return entries.stream()
        .map(it -> new Login(it.getOrDefault("login", ""), it.getOrDefault("password", "")))
        .filter(login -> user.map(login.name()::equals).orElse(true))
        .findFirst();
  }

  private static List<String> words(Path file) {
    List<String> words = new ArrayList<>();
    try (var in = Files.newInputStream(file)) {
      Matcher token = TOKEN.matcher(new String(in.readNBytes(1 << 20), StandardCharsets.UTF_8));
      while (token.find()) {
        if (token.group(1) != null) {
          words.add(token.group(1).replaceAll("\\\\(.)", "$1"));
        } else if (token.group(2) != null) {
          words.add(token.group(2));
        }
      }
      return words;
    } catch (IOException unreadable) {
      return List.of();
    }
  }
}
