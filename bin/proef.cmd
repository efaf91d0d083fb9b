@echo off
rem Starts proef from ..\lib\proef.jar.
rem
rem   JAVA_HOME        the JDK or JRE to use, unless this package has its own; without it, the PATH's
rem   PROEF_JAVA_OPTS  more JVM options
setlocal DisableDelayedExpansion

set "proef_java=%~dp0..\runtime\bin\java.exe"
if exist "%proef_java%" goto start
set "proef_java="
rem A bare `java` would be looked for in the working directory first.
for %%J in (java.exe) do set "proef_java=%%~$PATH:J"
if defined JAVA_HOME set "proef_java=%JAVA_HOME:"=%\bin\java.exe"
if exist "%proef_java%" goto start
>&2 echo error: proef needs Java 17 or later, in JAVA_HOME or, without that, on the PATH
exit /b 3

:start
rem Standard output carries the protocol or JSON, so the JVM's own messages go to standard error.
set "proef_flags=-XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:+DisplayVMOutputToStderr"
set "proef_flags=%proef_flags% -Xlog:disable -Xlog:all=warning:stderr"
"%proef_java%" %proef_flags% %PROEF_JAVA_OPTS% -jar "%~dp0..\lib\proef.jar" %*
exit /b %ERRORLEVEL%
