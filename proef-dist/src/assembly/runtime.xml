<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>runtime</id>
  <baseDirectory>${archive}</baseDirectory>
  <componentDescriptors>
    <componentDescriptor>proef.xml</componentDescriptor>
  </componentDescriptors>
  <fileSets>
    <fileSet>
      <directory>${runtime}</directory>
      <outputDirectory>runtime</outputDirectory>
      <includes>
        <include>bin/**</include>
        <include>lib/jspawnhelper</include>
      </includes>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${runtime}</directory>
      <outputDirectory>runtime</outputDirectory>
      <excludes>
        <exclude>bin/**</exclude>
        <exclude>lib/jspawnhelper</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
