//JAVA 17+
//DEPS com.fasterxml.jackson.core:jackson-databind:2.22.4
//DEPS org.slf4j:slf4j-simple:2.0.20
//DEPS io.modelcontextprotocol.sdk:mcp-core:2.2.0
//DEPS io.modelcontextprotocol.sdk:mcp-json-jackson2:2.2.0@fatjar
//DEPS com.fasterxml.jackson.dataformat:jackson-dataformat-toml:2.22.4
//DEPS com.microsoft.sqlserver:mssql-jdbc:13.6.2.jre11
//DEPS org.postgresql:postgresql:42.7.15
//DEPS org.apache.commons:commons-pool2:2.12.1
//DEPS info.picocli:picocli:4.7.7
//DEPS de.siegmar:fastcsv:4.1.0
//DEPS org.eclipse.jetty.ee11:jetty-ee11-servlet:12.1.15
//DEPS com.nimbusds:nimbus-jose-jwt:10.10
//COMPILE_OPTIONS --release 17 -encoding UTF-8 -proc:none -XDstringConcat=inline -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC
//RUNTIME_OPTIONS -XX:+IgnoreUnrecognizedVMOptions -XX:TrimNativeHeapInterval=1000
//RUNTIME_OPTIONS -XX:+UseSerialGC -Xms24m -Xmn16m -XX:SurvivorRatio=2 -XX:MaxHeapFreeRatio=50 -XX:-ShrinkHeapInSteps
//RUNTIME_OPTIONS -XX:CompileCommand=quiet -XX:CompileCommand=CompileThresholdScaling,elekto.*::*,0.1 -XX:CompileCommand=CompileThresholdScaling,org.*::*,0.1 -XX:CompileCommand=CompileThresholdScaling,com.*::*,0.1
//RUNTIME_OPTIONS -XX:FreqInlineSize=70 -XX:MaxInlineLevel=7 -XX:InlineSmallCode=800 -XX:MaxNodeLimit=6000 -XX:NodeLimitFudgeFactor=500
//RUNTIME_OPTIONS -Xlog:disable -Xlog:all=error:stderr -XX:+DisplayVMOutputToStderr
//RUNTIME_OPTIONS "-Djava.library.path=${user.home}/.elekto-mcp-sql/native" --enable-native-access=ALL-UNNAMED
//SOURCES tools/CoreTools.java
//SOURCES tools/DataTools.java
//SOURCES tools/DictionaryTools.java
//SOURCES tools/DynamicTools.java
//SOURCES tools/Engines.java
//SOURCES tools/Instructions.java
//SOURCES tools/ObjectTools.java
//SOURCES tools/PerfTools.java
//SOURCES tools/Prompts.java
//SOURCES tools/RelationTools.java
//SOURCES tools/SchemaResources.java
//SOURCES tools/SchemaTools.java
//SOURCES tools/VectorTools.java
//SOURCES tools/WarmUp.java
//SOURCES tools/Workbench.java
//SOURCES tools/WriteTools.java
//SOURCES tools/access/package-info.java
//SOURCES tools/audit/package-info.java
//SOURCES tools/bundle/package-info.java
//SOURCES tools/call/package-info.java
//SOURCES tools/catalog/package-info.java
//SOURCES tools/cli/package-info.java
//SOURCES tools/compare/package-info.java
//SOURCES tools/config/package-info.java
//SOURCES tools/data/package-info.java
//SOURCES tools/db/package-info.java
//SOURCES tools/dependencies/package-info.java
//SOURCES tools/diagnostics/package-info.java
//SOURCES tools/dictionary/package-info.java
//SOURCES tools/inventory/package-info.java
//SOURCES tools/joins/package-info.java
//SOURCES tools/manager/package-info.java
//SOURCES tools/mcp/package-info.java
//SOURCES tools/objects/package-info.java
//SOURCES tools/outline/package-info.java
//SOURCES tools/package-info.java
//SOURCES tools/plan/package-info.java
//SOURCES tools/policy/package-info.java
//SOURCES tools/postgres/package-info.java
//SOURCES tools/query/package-info.java
//SOURCES tools/rows/package-info.java
//SOURCES tools/saved/package-info.java
//SOURCES tools/setup/package-info.java
//SOURCES tools/sql/package-info.java
//SOURCES tools/sqlserver/package-info.java
//SOURCES tools/structure/package-info.java
//SOURCES tools/support/package-info.java
//SOURCES tools/vectors/package-info.java
//SOURCES tools/words/package-info.java
//SOURCES tools/write/package-info.java

// The libraries that a start needs come first, so that their classes are found soonest.
// The JVM compiles our code and the libraries sooner than the JDK's, which a start makes hot for
// nothing. It does so in small pieces: left alone it takes 20 to 40 MB more, for little more speed.
// @fatjar takes a jar without its dependencies, here a schema validator and YAML, which go unused.
package elekto;

import elekto.tools.cli.Cli;
import elekto.tools.support.HeapKeeper;

/** An MCP server for SQL Server and PostgreSQL. */
public final class ElektoMcpSql {
  private ElektoMcpSql() {}

  public static void main(String[] args) {
    HeapKeeper.begin();
    System.exit(Cli.run(args));
  }
}
