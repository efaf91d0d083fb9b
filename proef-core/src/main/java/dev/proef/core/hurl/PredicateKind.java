package dev.proef.core.hurl;

/** The test at the end of an assert. */
public enum PredicateKind implements HurlKeyword {
  EQUAL("==", true, "Equals the value."),
  NOT_EQUAL("!=", true, "Differs from the value."),
  GREATER_OR_EQUAL(">=", true, "Is at least the value."),
  GREATER(">", true, "Is above the value."),
  LESS_OR_EQUAL("<=", true, "Is at most the value."),
  LESS("<", true, "Is below the value."),
  STARTS_WITH("startsWith", true, "Starts with the text or bytes."),
  ENDS_WITH("endsWith", true, "Ends with the text or bytes."),
  CONTAINS("contains", true, "Holds the text, bytes or list item."),
  INCLUDES("includes", true, "The older name of `contains`, for lists."),
  MATCHES("matches", true, "Has a part that the regex matches."),
  EXISTS("exists", false, "The query found something."),
  IS_BOOLEAN("isBoolean", false, "Is `true` or `false`."),
  IS_COLLECTION("isCollection", false, "Is a list, an object, a node set or bytes."),
  IS_DATE("isDate", false, "Is a date, such as `toDate` gives."),
  IS_EMPTY("isEmpty", false, "Has no items."),
  IS_FLOAT("isFloat", false, "Is a number with a fraction."),
  IS_INTEGER("isInteger", false, "Is a whole number."),
  IS_IPV4("isIpv4", false, "Is an IPv4 address."),
  IS_IPV6("isIpv6", false, "Is an IPv6 address."),
  IS_ISO_DATE("isIsoDate", false, "Is text that holds an RFC 3339 date and time."),
  IS_LIST("isList", false, "Is a list."),
  IS_NUMBER("isNumber", false, "Is an integer or a float."),
  IS_OBJECT("isObject", false, "Is an object."),
  IS_STRING("isString", false, "Is text."),
  IS_UUID("isUuid", false, "Is text that holds a UUID.");

  @SuppressWarnings("ImmutableEnumChecker")
  private final Description description;

  private final boolean takesValue;

  PredicateKind(String spelling, boolean takesValue, String help) {
    this.description = new Description(spelling, help);
    this.takesValue = takesValue;
  }

  @Override
  public Description description() {
    return description;
  }

  /** Whether a value follows the predicate. */
  public boolean takesValue() {
    return takesValue;
  }

  @Override
  public boolean superseded() {
    return this == INCLUDES;
  }
}
