package dev.proef.core.importing.model;

import java.util.List;

/**
 * One request, which becomes a fragment and a macro.
 *
 * @param folder the names from the outermost folder inwards, which choose its files; may be empty
 * @param id what the macro is named after, such as an {@code operationId}; empty to use the name
 * @param name what the sentence is made from; empty to use the method and path
 * @param url with a scheme or a variable first, and literals as they go on the wire. It may hold a
 *     query, to which {@code query} is added. The writer moves the address to {@code [url]}
 * @param options Hurl's {@code [Options]}, with values in Hurl syntax, such as {@code location}
 */
public record ImportedRequest(
    SourceLine at,
    List<String> folder,
    String id,
    String name,
    String method,
    ImportText url,
    List<ImportedField> query,
    List<ImportedField> headers,
    ImportedBody body,
    ImportedAuth auth,
    List<ImportedField> options,
    ImportedChecks checks) {
  public ImportedRequest with(ImportText url, List<ImportedField> headers, ImportedAuth auth) {
    return new ImportedRequest(
        at, folder, id, name, method, url, query, headers, body, auth, options, checks);
  }
}
