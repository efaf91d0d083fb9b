#!/bin/sh
# class-data.sh JAVA OPTIONS JAR DIRECTORY makes the class-data archive that bin/proef looks for.
#
# An archive fits only a jar of the same path, size and time. The path is that of a file
# descriptor, which the launcher opens wherever the package lies, and the time is in the name.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$4"
cd "$work"
# The JVM archives no class of a jar whose real path holds a space.
cp -p "$3" proef.jar
"$1" "@$2" -XX:DumpLoadedClassList=list -cp proef.jar dev.proef.cli.app.ArchiveWarmUp example
"$1" "@$2" -Xshare:dump -XX:SharedClassListFile=list -cp /proc/self/fd/7 \
  "-XX:SharedArchiveFile=$4/classes-$(date -r proef.jar +%s).jsa" 7<proef.jar
