package dev.proef.cli.schema;

import dev.proef.core.config.ConfigKey;
import dev.proef.core.config.ConfigTable;
import dev.proef.core.json.JsonBuilder;
import java.util.Map;

/** The JSON Schema of {@code proef.toml}, made from the table that its reader goes by. */
public final class ConfigSchema {
  private ConfigSchema() {}

  public static String text() {
    JsonBuilder profiles =
        JsonBuilder.object()
            .put("description", ConfigTable.PROFILES_HELP)
            .put("type", "object")
            .put("additionalProperties", closed(JsonBuilder.object(), tables(true)));
    JsonBuilder root =
        JsonBuilder.object()
            .put("$schema", "http://json-schema.org/draft-07/schema#")
            .put("title", "proef.toml");
    return closed(root, tables(false).put(ConfigTable.PROFILES, profiles)).pretty() + "\n";
  }

  private static JsonBuilder tables(boolean inProfile) {
    JsonBuilder tables = JsonBuilder.object();
    ConfigTable.inside("").values().stream()
        .filter(table -> table.inProfile() || !inProfile)
        .forEach(table -> tables.put(table.name(), table(table, inProfile)));
    return tables;
  }

  private static JsonBuilder table(ConfigTable table, boolean inProfile) {
    JsonBuilder schema = JsonBuilder.object().put("description", table.help());
    if (table.isOpen()) {
      return schema.put("type", "object").put("additionalProperties", Map.of("type", "string"));
    }
    JsonBuilder keys = JsonBuilder.object();
    table.keys().stream()
        .filter(key -> key.inProfile() || !inProfile)
        .forEach(key -> keys.put(key.name(), key(key)));
    ConfigTable.inside(table.name())
        .forEach((name, inner) -> keys.put(name, table(inner, inProfile)));
    return closed(schema, keys);
  }

  private static JsonBuilder key(ConfigKey key) {
    JsonBuilder schema = JsonBuilder.object().put("description", key.help());
    JsonBuilder typed =
        switch (key.type()) {
          case STRING, PATH, TAG_EXPRESSION -> schema.put("type", "string");
          case BOOLEAN -> schema.put("type", "boolean");
          case COUNT -> schema.put("type", "integer").put("minimum", 0);
          case POSITIVE_COUNT -> schema.put("type", "integer").put("minimum", 1);
          case NUMBER -> schema.put("type", "number");
        };
    return key.fallback() == null ? typed : typed.put("default", key.fallback());
  }

  private static JsonBuilder closed(JsonBuilder schema, JsonBuilder properties) {
    return PackShapes.closed(schema.put("type", "object"), properties);
  }
}
