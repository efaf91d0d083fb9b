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

  <artifactId>proef-docs</artifactId>
  <description>The manual, and the example suite that the demo writes out.</description>

  <build>
    <resources>
      <resource>
        <directory>example</directory>
        <targetPath>dev/proef/example</targetPath>
        <excludes>
          <exclude>.proef-*</exclude>
          <exclude>.proef-runs/**</exclude>
        </excludes>
      </resource>
    </resources>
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
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>dev.proef</groupId>
          <artifactId>proef-core</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
