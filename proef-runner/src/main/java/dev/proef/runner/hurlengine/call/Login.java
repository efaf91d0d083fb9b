package dev.proef.runner.hurlengine.call;

/** A user's name and password. */
record Login(String name, String password) {
  static Login parse(String credentials) {
    String[] halves = credentials.split(":", 2);
    return new Login(halves[0], halves.length == 2 ? halves[1] : "");
  }

  String joined() {
    return name + ":" + password;
  }
}
