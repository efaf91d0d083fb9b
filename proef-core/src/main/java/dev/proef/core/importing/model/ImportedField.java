package dev.proef.core.importing.model;

/** A header, a query parameter or a form's field. Neither name nor value is percent-encoded. */
public record ImportedField(ImportText name, ImportText value) {
  public ImportedField(String name, ImportText value) {
    this(ImportText.literal(name), value);
  }

  /** Whether it is the header of this name. */
  public boolean isNamed(String header) {
    return name.asLiteral().orElse("").equalsIgnoreCase(header);
  }
}
