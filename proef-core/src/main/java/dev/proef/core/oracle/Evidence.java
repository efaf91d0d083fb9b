package dev.proef.core.oracle;

/** What an oracle may need to know of a reply. One that lacks it is not put to that oracle. */
enum Evidence {
  /** The request, and the status and headers of the reply. */
  HEAD,
  /** The contract's operation for the request. */
  OPERATION,
  /** What the contract says of the reply's status. */
  RESPONSE,
  /** The whole body, which the reply calls JSON and which parses. */
  JSON,
  /** The replies before this one. */
  HISTORY
}
