package dev.proef.cli.link;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The class of all lambdas of one interface in one top-level class. An instance holds its lambda's
 * number and captured values, and the interface's method switches on the number.
 */
final class LambdaClass {
  private static final Type OBJECT = Type.getType(Object.class);

  private final ClassNode node = new ClassNode();
  private final Type self;
  private final Type contract;
  private final Method implemented;
  private final GeneratorAdapter initializer;
  private final List<InvokeDynamicInsnNode> sites = new ArrayList<>();
  private final Set<String> members = new HashSet<>();

  /** It joins the nest of {@code host}, whose lambda bodies are private. */
  LambdaClass(ClassNode host, InvokeDynamicInsnNode first) {
    int number = host.nestMembers == null ? 0 : host.nestMembers.size();
    self = Type.getObjectType(host.name + "$$Lambdas" + number);
    contract = Type.getReturnType(first.desc);
    implemented = new Method(first.name, first.bsmArgs[0].toString());
    node.visit(
        host.version,
        ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC,
        self.getInternalName(),
        null,
        OBJECT.getInternalName(),
        new String[] {contract.getInternalName()});
    node.visitNestHost(host.name);
    host.visitNestMember(node.name);
    initializer = method(ACC_STATIC, Method.getMethod("void <clinit>()"));
  }

  /** Takes on a lambda, and gives the instructions that stand in for its call site. */
  InsnList add(InvokeDynamicInsnNode site) {
    int number = sites.size();
    sites.add(site);
    Type[] captured = Type.getArgumentTypes(site.desc);
    MethodNode replacement = new MethodNode();
    GeneratorAdapter code = new GeneratorAdapter(replacement, ACC_STATIC, "", "()V");
    if (captured.length == 0) {
      node.visitField(ACC_STATIC | ACC_FINAL, "only" + number, contract.toString(), null, null);
      initializer.push(number);
      initializer.invokeStatic(self, factory(captured));
      initializer.putStatic(self, "only" + number, contract);
      code.getStatic(self, "only" + number, contract);
    } else {
      code.push(number);
      code.invokeStatic(self, factory(captured));
    }
    return replacement.instructions;
  }

  ClassNode finish() {
    initializer.returnValue();
    GeneratorAdapter code = method(ACC_PUBLIC, implemented);
    Label[] cases = Stream.generate(Label::new).limit(sites.size()).toArray(Label[]::new);
    code.loadThis();
    code.getField(self, "number", Type.INT_TYPE);
    code.visitTableSwitchInsn(0, cases.length - 1, cases[0], cases);
    for (int number = 0; number < cases.length; number++) {
      code.mark(cases[number]);
      code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
      call(code, sites.get(number));
    }
    return node;
  }

  /** Takes the captured values and then the number, which a call site can push last. */
  private Method factory(Type[] captured) {
    Type[] values =
        Stream.concat(Arrays.stream(captured).map(LambdaClass::erased), Stream.of(Type.INT_TYPE))
            .toArray(Type[]::new);
    Method factory = new Method("of", contract, values);
    if (!members.add(factory.toString())) {
      return factory;
    }
    Method constructor = new Method("<init>", Type.VOID_TYPE, values);
    GeneratorAdapter code = method(ACC_PRIVATE, constructor);
    code.loadThis();
    code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
    for (int index = 0; index < values.length; index++) {
      String name = index == captured.length ? "number" : "value" + index;
      if (members.add(name + values[index])) {
        node.visitField(ACC_PRIVATE | ACC_FINAL, name, values[index].toString(), null, null);
      }
      code.loadThis();
      code.loadArg(index);
      code.putField(self, name, values[index]);
    }
    code.returnValue();
    code = method(ACC_STATIC, factory);
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
    code.returnValue();
    return factory;
  }

  /** What {@link java.lang.invoke.LambdaMetafactory} specifies for a call. */
  private void call(GeneratorAdapter code, InvokeDynamicInsnNode site) {
    Handle target = (Handle) site.bsmArgs[1];
    Type declared = (Type) site.bsmArgs[2];
    Type owner = Type.getObjectType(target.getOwner());
    Type result = Type.getReturnType(target.getDesc());
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    int opcode =
        switch (target.getTag()) {
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
          case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
          case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
          default -> throw new IllegalArgumentException("cannot link " + target);
        };
    if (opcode == Opcodes.INVOKESPECIAL) {
      code.newInstance(owner);
      code.dup();
      result = owner;
    } else if (opcode != Opcodes.INVOKESTATIC) {
      wanted.add(0, owner);
    }
    for (int index = 0; index < Type.getArgumentCount(site.desc); index++) {
      Type type = wanted.remove(0);
      Type stored = erased(Type.getArgumentTypes(site.desc)[index]);
      code.loadThis();
      code.getField(self, "value" + index, stored);
      convert(code, stored, type);
    }
    for (int index = 0; index < wanted.size(); index++) {
      Type type = declared.getArgumentTypes()[index];
      code.loadArg(index);
      convert(code, implemented.getArgumentTypes()[index], type);
      convert(code, type, wanted.get(index));
    }
    code.visitMethodInsn(
        opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    if (implemented.getReturnType().getSort() != Type.VOID) {
      convert(code, result, implemented.getReturnType());
    }
    code.returnValue();
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (isPrimitive(from) && isPrimitive(to)) {
      code.cast(from, to);
    } else if (isPrimitive(from)) {
      code.valueOf(from);
    } else if (isPrimitive(to)) {
      // A `Character` is no `Number`, and is widened once it is unboxed.
      Type held = from.equals(boxed(Type.CHAR_TYPE)) ? Type.CHAR_TYPE : to;
      code.unbox(held);
      code.cast(held, to);
    } else if (!from.equals(to)) {
      code.checkCast(to);
    }
  }

  private GeneratorAdapter method(int access, Method method) {
    return new GeneratorAdapter(access, method, null, null, node);
  }

  static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  static Type erased(Type type) {
    return isPrimitive(type) ? type : OBJECT;
  }

  static Type boxed(Type primitive) {
    return Type.getType(
        MethodType.fromMethodDescriptorString("()" + primitive, null).wrap().returnType());
  }
}
