package dev.proef.core.hurl;

/** What a {@code certificate} query can read. */
public enum CertificateField implements HurlKeyword {
  SUBJECT("Subject", "Whom the certificate names."),
  ISSUER("Issuer", "Who signed the certificate."),
  START_DATE("Start-Date", "The date from which the certificate is valid."),
  EXPIRE_DATE("Expire-Date", "The date until which the certificate is valid."),
  SERIAL_NUMBER("Serial-Number", "The serial number, as hexadecimal pairs."),
  SUBJECT_ALT_NAME("Subject-Alt-Name", "The other names that the certificate covers."),
  VALUE("Value", "The whole certificate, as PEM.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Description description;

  CertificateField(String spelling, String help) {
    this.description = new Description(spelling, help);
  }

  @Override
  public Description description() {
    return description;
  }
}
