package dev.proef.core.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Error;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaContext;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.keyword.IfValidator;
import com.networknt.schema.keyword.Keyword;
import com.networknt.schema.keyword.KeywordValidator;
import com.networknt.schema.path.NodePath;
import java.util.ArrayList;
import java.util.List;

/**
 * The keyword {@code if}, which takes neither branch where only masked values fail its condition.
 * It reports those failures instead, which count as not judged.
 */
@SuppressWarnings("JavaLangClash")
final class MaskedCondition implements Keyword {
  @Override
  public String getValue() {
    return "if";
  }

  @Override
  public KeywordValidator newValidator(
      SchemaLocation location, JsonNode value, Schema parent, SchemaContext context) {
    Schema condition = context.newSchema(location, value, parent);
    return new IfValidator(location, value, parent, context) {
      @Override
      public void validate(ExecutionContext validation, JsonNode node, JsonNode root, NodePath at) {
        List<Error> errors = validation.getErrors();
        List<Error> unmet = new ArrayList<>();
        validation.setErrors(unmet);
        condition.validate(validation, node, root, at);
        validation.setErrors(errors);
        if (unmet.isEmpty() || !unmet.stream().allMatch(SchemaValidator::restsOnMask)) {
          super.validate(validation, node, root, at);
        } else {
          errors.addAll(unmet);
        }
      }
    };
  }
}
