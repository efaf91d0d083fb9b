package dev.proef.runner.junit;

import dev.proef.runner.project.Environment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.ClasspathRootSelector;
import org.junit.platform.engine.discovery.MethodSelector;
import org.junit.platform.engine.discovery.PackageNameFilter;
import org.junit.platform.engine.discovery.PackageSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;

/** Turns a request into a test tree. Every selector comes down to an id, and what lies under it. */
final class SuiteDiscovery {
  private static final String CLASS = "class";
  private static final String CONFIGURED = "configured";

  private final EngineDiscoveryRequest request;
  private final UniqueId root;
  private final SuiteSettings settings;
  private final Map<String, Class<?>> classes = new HashMap<>();

  SuiteDiscovery(EngineDiscoveryRequest request, UniqueId root, Environment environment) {
    this.request = request;
    this.root = root;
    this.settings = SuiteSettings.of(request.getConfigurationParameters(), environment);
  }

  TestDescriptor tree() {
    TestDescriptor engine = new EngineDescriptor(root, "proef");
    Set<UniqueId> wanted = wanted();
    wanted.stream()
        .map(id -> id.getSegments().get(1))
        .distinct()
        .flatMap(segment -> suite(segment).stream())
        .forEach(engine::addChild);
    keepOnly(wanted, engine);
    return engine;
  }

  private Set<UniqueId> wanted() {
    Set<UniqueId> wanted = new LinkedHashSet<>();
    annotatedClasses()
        .forEach(
            type -> {
              classes.put(type.getName(), type);
              wanted.add(root.append(CLASS, type.getName()));
            });
    request.getSelectorsByType(UniqueIdSelector.class).stream()
        .map(UniqueIdSelector::getUniqueId)
        .filter(id -> id.hasPrefix(root) && !id.equals(root))
        .forEach(wanted::add);
    // Someone who runs one other test does not expect the whole suite with it.
    boolean narrow =
        request.getSelectorsByType(DiscoverySelector.class).stream()
            .anyMatch(
                selector ->
                    selector instanceof MethodSelector
                        || (selector instanceof UniqueIdSelector unique
                            && !unique.getUniqueId().equals(root)));
    if (wanted.isEmpty() && !narrow && settings.namesASuite()) {
      wanted.add(root.append(CONFIGURED, "suite"));
    }
    return wanted;
  }

  private List<Class<?>> annotatedClasses() {
    Predicate<Class<?>> annotated = type -> type.isAnnotationPresent(ProefSuite.class);
    List<Filter<String>> filters = new ArrayList<>(request.getFiltersByType(ClassNameFilter.class));
    filters.addAll(request.getFiltersByType(PackageNameFilter.class));
    Predicate<String> names = Filter.composeFilters(filters).toPredicate();
    List<Class<?>> found = new ArrayList<>();
    for (DiscoverySelector selector : request.getSelectorsByType(DiscoverySelector.class)) {
      if (selector instanceof ClassSelector one && annotated.test(one.getJavaClass())) {
        found.add(one.getJavaClass());
      } else if (selector instanceof PackageSelector all) {
        found.addAll(
            ReflectionSupport.findAllClassesInPackage(all.getPackageName(), annotated, names));
      } else if (selector instanceof ClasspathRootSelector all) {
        found.addAll(
            ReflectionSupport.findAllClassesInClasspathRoot(
                all.getClasspathRoot(), annotated, names));
      }
    }
    return found;
  }

  private Optional<TreeNode.Suite> suite(UniqueId.Segment segment) {
    UniqueId id = root.append(segment);
    if (!segment.getType().equals(CLASS)) {
      return Optional.of(new TreeNode.Suite(id, "proef suite", null, settings));
    }
    return Optional.<Class<?>>ofNullable(classes.get(segment.getValue()))
        .or(() -> ReflectionSupport.tryToLoadClass(segment.getValue()).toOptional())
        .filter(type -> type.isAnnotationPresent(ProefSuite.class))
        .map(
            type ->
                new TreeNode.Suite(
                    id,
                    type.getSimpleName(),
                    ClassSource.from(type),
                    settings.under(type.getAnnotation(ProefSuite.class))));
  }

  private static void keepOnly(Set<UniqueId> wanted, TestDescriptor parent) {
    for (TestDescriptor child : List.copyOf(parent.getChildren())) {
      if (!wanted.contains(child.getUniqueId()) && !(child instanceof TreeNode.Misconfigured)) {
        keepOnly(wanted, child);
        if (child.getChildren().isEmpty()) {
          parent.removeChild(child);
        }
      }
    }
  }
}
