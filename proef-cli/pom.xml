<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.proef</groupId>
    <artifactId>proef-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>proef-cli</artifactId>
  <description>The commands, the demo, and the one jar that ships.</description>

  <dependencies>
    <dependency>
      <groupId>dev.proef</groupId>
      <artifactId>proef-lsp</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.proef</groupId>
      <artifactId>proef-docs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.mozilla</groupId>
      <artifactId>rhino</artifactId>
      <scope>runtime</scope>
    </dependency>
    <!-- Only the runnable jar silences logging: the JUnit engine's users choose their own. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <!-- For Prelinker, which only the build runs. -->
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/proef.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>dev/proef/cli/link/**</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/maven/**/pom.xml</exclude>
                    <!-- The jar is not multi-release, so the JVM would never read these. -->
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                  </excludes>
                </filter>
                <!-- JarIT checks that what is left of these libraries is enough. -->
                <filter>
                  <artifact>org.xerial:sqlite-jdbc</artifact>
                  <excludes>
                    <exclude>org/sqlite/native/FreeBSD/**</exclude>
                    <exclude>%regex[org/sqlite/native/[^/]+/(?!x86_64|aarch64).+]</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- The file watcher needs it on macOS alone. -->
                  <artifact>net.java.dev.jna:jna</artifact>
                  <excludes>
                    <exclude>%regex[com/sun/jna/(?!darwin).*jnidispatch.*]</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- Imported scripts are parsed, and never compiled or run. -->
                  <artifact>org.mozilla:rhino</artifact>
                  <excludes>
                    <exclude>%regex[org/mozilla/javascript/(optimizer|typedarrays|commonjs|serialize)/.*]</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- The secret store's one cipher. -->
                  <artifact>com.google.crypto.tink:tink</artifact>
                  <includes>
                    <include>%regex[com/google/crypto/tink/(Aead|config/internal/.*)[.]class]</include>
                    <include>%regex[.*/subtle/(XChaCha20Poly1305|Bytes|Random)[.]class]</include>
                    <include>%regex[.*/aead/internal/(InsecureNonce.*ChaCha20.*|ChaCha20Util|Poly1305)[.]class]</include>
                    <include>%regex[.*/tink/internal/(Random.*|ConscryptUtil|Util)[.]class]</include>
                  </includes>
                </filter>
                <filter>
                  <!-- Only the parsers and codecs are used. -->
                  <artifact>org.apache.httpcomponents.core5:*</artifact>
                  <excludes>
                    <exclude>%regex[org/apache/.*/(nio|reactor|bootstrap|pool|protocol|routing|support)/.*]</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <!-- Several libraries have these files, and each must be passed on. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>about.html</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.proef.cli.app.Main</mainClass>
                  <manifestEntries>
                    <!-- Java 24 and later warn when SQLite's library loads without this. -->
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>prelink</id>
            <phase>package</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.proef.cli.link.Prelinker</mainClass>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>${project.build.directory}/proef.jar</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.proef</groupId>
          <artifactId>proef-core</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>dev.proef</groupId>
          <artifactId>proef-runner</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>dev.proef</groupId>
          <artifactId>proef-lsp</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.junit.platform</groupId>
          <artifactId>junit-platform-testkit</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
