package dev.proef.cli.link;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns the lambdas of our classes, and their records' {@code equals} and {@code hashCode}, into
 * plain bytecode. The JVM would link each when it is first reached, in every run anew, and a class
 * archive saves only a part of that. Every class also loses what only a debugger reads.
 */
public final class Prelinker {
  private final Map<String, ClassNode> classes = new TreeMap<>();

  /** By the top-level class and the interface. A class for each lambda would swell the jar. */
  private final Map<List<String>, LambdaClass> lambdas = new LinkedHashMap<>();

  private Prelinker() {}

  /** Takes the jar, and rewrites it in place. */
  public static void main(String[] arguments) throws IOException {
    Path jar = Path.of(arguments[0]);
    Map<String, byte[]> files = new LinkedHashMap<>();
    try (ZipInputStream in =
        new ZipInputStream(new ByteArrayInputStream(Files.readAllBytes(jar)))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        files.put(entry.getName(), in.readAllBytes());
      }
    }
    link(files);
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      out.setLevel(Deflater.BEST_COMPRESSION);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        out.putNextEntry(new ZipEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
  }

  /** Changes and adds classes among files, which go by their names in a jar. */
  static void link(Map<String, byte[]> files) {
    Prelinker linker = new Prelinker();
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      if (file.getKey().matches("dev/proef/.*[.]class")) {
        ClassNode type = read(file.getValue());
        linker.classes.put(type.name, type);
      } else if (file.getKey().matches("picocli/.*[.]class")) {
        // An archive cannot hold Java 5's format as verified, so every start would verify it.
        ClassNode type = read(file.getValue());
        type.version = Math.max(type.version, Opcodes.V1_8);
        file.setValue(write(type, ClassWriter.COMPUTE_FRAMES));
      } else if (file.getKey().endsWith(".class")) {
        file.setValue(write(read(file.getValue()), 0));
      }
    }
    List<ClassNode> linked = new ArrayList<>(linker.classes.values());
    linked.forEach(linker::link);
    linker.lambdas.values().forEach(it -> linked.add(it.finish()));
    linked.forEach(type -> files.put(type.name + ".class", write(type, ClassWriter.COMPUTE_MAXS)));
  }

  /** A stack trace needs only the lines, so the names of local variables are left out. */
  private static ClassNode read(byte[] bytes) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, 0);
    for (MethodNode method : type.methods) {
      method.localVariables = null;
      method.visibleLocalVariableAnnotations = null;
      method.invisibleLocalVariableAnnotations = null;
    }
    return type;
  }

  private static byte[] write(ClassNode type, int computed) {
    ClassWriter writer = new ClassWriter(computed);
    type.accept(writer);
    return writer.toByteArray();
  }

  private void link(ClassNode type) {
    for (MethodNode method : type.methods) {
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
