package dev.proef.cli.link;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns the lambdas of our classes, and their records' {@code equals} and {@code hashCode}, into
 * plain bytecode. The JVM would link each when it is first reached, in every run anew, and a class
 * archive saves only a part of that.
 */
public final class Prelinker {
  private final Map<String, ClassNode> classes = new TreeMap<>();

  /** By the top-level class and the interface. A class for each lambda would swell the jar. */
  private final Map<List<String>, LambdaClass> lambdas = new LinkedHashMap<>();

  private Prelinker() {}

  /** Takes the jar, and rewrites it in place. */
  public static void main(String[] arguments) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]))) {
      link(jar.getPath("/"), "dev/proef");
    }
  }

  /** Rewrites the classes in and below a package's directory. */
  static void link(Path root, String directory) throws IOException {
    Prelinker linker = new Prelinker();
    try (Stream<Path> files = Files.walk(root.resolve(directory))) {
      for (Path file : files.filter(it -> it.toString().endsWith(".class")).toList()) {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        linker.classes.put(type.name, type);
      }
    }
    List<ClassNode> linked = new ArrayList<>(linker.classes.values());
    linked.forEach(linker::link);
    linker.lambdas.values().forEach(it -> linked.add(it.finish()));
    for (ClassNode type : linked) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.accept(writer);
      Files.write(root.resolve(type.name + ".class"), writer.toByteArray());
    }
  }

  private void link(ClassNode type) {
    for (MethodNode method : type.methods) {
      // A stack trace needs only the lines, and the names of local variables are a tenth of a
      // class.
      method.localVariables = null;
      method.visibleLocalVariableAnnotations = null;
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (!(instruction instanceof InvokeDynamicInsnNode site)) {
          continue;
        }
        switch (site.bsm.getOwner() + "." + site.bsm.getName()) {
          case "java/lang/invoke/LambdaMetafactory.metafactory" -> {
            if (!hasInitializer(Type.getReturnType(site.desc).getInternalName())) {
              method.instructions.insert(site, lambdaClass(type, site).add(site));
              method.instructions.remove(site);
            }
          }
          case "java/lang/runtime/ObjectMethods.bootstrap" -> RecordMethods.link(type, method);
          default -> {}
        }
      }
    }
  }

  /** Such an interface may wait for the class of its lambdas, which would wait for it in turn. */
  private boolean hasInitializer(String name) {
    ClassNode type = classes.get(name);
    return type != null
        && (type.methods.stream().anyMatch(it -> it.name.equals("<clinit>"))
            || type.interfaces.stream().anyMatch(this::hasInitializer));
  }

  private LambdaClass lambdaClass(ClassNode type, InvokeDynamicInsnNode site) {
    String host = Objects.requireNonNullElse(type.nestHostClass, type.name);
    return lambdas.computeIfAbsent(
        List.of(host, Type.getReturnType(site.desc).toString(), site.bsmArgs[0].toString()),
        key -> new LambdaClass(Objects.requireNonNull(classes.get(host)), site));
  }
}
