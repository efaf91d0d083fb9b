package dev.proef.cli.link;

import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;

/**
 * Writes out a record's {@code equals} and {@code hashCode}, with the results that the JDK gives.
 */
final class RecordMethods {
  private static final Type OBJECTS = Type.getObjectType("java/util/Objects");

  private RecordMethods() {}

  /** Replaces a generated method's body. No start needs {@code toString}, which stays as it is. */
  static void link(ClassNode record, MethodNode method) {
    if (method.name.equals("toString")) {
      return;
    }
    method.instructions.clear();
    GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
    Type self = Type.getObjectType(record.name);
    List<RecordComponentNode> components =
        record.recordComponents == null ? List.of() : record.recordComponents;
    if (method.name.equals("equals")) {
      equality(code, self, components);
    } else {
      hash(code, self, components);
    }
  }

  private static void equality(
      GeneratorAdapter code, Type self, List<RecordComponentNode> components) {
    Label same = code.newLabel();
    Label different = code.newLabel();
    code.loadThis();
    code.loadArg(0);
    code.ifCmp(self, GeneratorAdapter.EQ, same);
    code.loadArg(0);
    code.instanceOf(self);
    code.ifZCmp(GeneratorAdapter.EQ, different);
    for (RecordComponentNode component : components) {
      Type type = Type.getType(component.descriptor);
      code.loadThis();
      code.getField(self, component.name, type);
      code.loadArg(0);
      code.checkCast(self);
      code.getField(self, component.name, type);
      if (LambdaClass.isPrimitive(type)) {
        code.invokeStatic(
            LambdaClass.boxed(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
        code.ifZCmp(GeneratorAdapter.NE, different);
      } else {
        code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
        code.ifZCmp(GeneratorAdapter.EQ, different);
      }
    }
    for (Label end : new Label[] {same, different}) {
      code.mark(end);
      code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
      code.push(end.equals(same));
      code.returnValue();
    }
  }

  private static void hash(GeneratorAdapter code, Type self, List<RecordComponentNode> components) {
    code.push(0);
    for (RecordComponentNode component : components) {
      Type type = Type.getType(component.descriptor);
      code.push(31);
      code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
      code.loadThis();
      code.getField(self, component.name, type);
      code.invokeStatic(
          LambdaClass.isPrimitive(type) ? LambdaClass.boxed(type) : OBJECTS,
          new Method("hashCode", Type.INT_TYPE, new Type[] {LambdaClass.erased(type)}));
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    }
    code.returnValue();
  }
}
