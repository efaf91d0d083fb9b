package dev.proef.core.template;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CredentialNamesTest {
  @Test
  void headersThatOpenDoorsAreCredentials() {
    assertThat(
            List.of(
                "Authorization",
                "proxy-authorization",
                "Cookie",
                "X-API-Key",
                "apikey",
                "api_key",
                "Ocp-Apim-Subscription-Key",
                "PRIVATE-TOKEN",
                "X-Auth-Token",
                "X-Client-Secret",
                "X-Pagerduty-Token"))
        .allMatch(Credentials::isCredentialHeader);
    assertThat(
            List.of(
                "Idempotency-Key",
                "X-Idempotency-Key",
                "Sec-WebSocket-Key",
                "X-Next-Page-Token",
                "x-ms-documentdb-partitionkey",
                "Accept",
                "X-Author"))
        .noneMatch(Credentials::isCredentialHeader);
  }

  @Test
  void aVariableGoesByTheEndOfItsName() {
    assertThat(List.of("API_TOKEN", "db_password", "CLIENT_SECRET", "APIKEY"))
        .allMatch(Credentials::isCredentialVariable);
    assertThat(List.of("TOKEN_URL", "KEYCLOAK_HOST", "HOME"))
        .noneMatch(Credentials::isCredentialVariable);
  }

  @Test
  void wordsNumbersAndDatesAreOrdinary() {
    assertThat(
            List.of(
                "",
                "en",
                "accepted",
                "Standard",
                "1700000000000",
                "2027-01-02T10:00:00Z",
                "America/New_York",
                "/account/orders",
                "https://api.example.org/shop/v2"))
        .allMatch(Credentials::isOrdinary);
    assertThat(
            List.of(
                "tok-12345",
                "qzkxwvbn",
                "super-secret-token",
                "s3cr3tpw",
                "https://api.example.org/v2x91k",
                "4111111111111111",
                "0b9e1c1e-6f0a-4c55-9d53-1f2f3a4b5c6d"))
        .noneMatch(Credentials::isOrdinary);
  }
}
