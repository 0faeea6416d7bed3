package io.shardline;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class LayeringTest {
  static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/io/shardline/testing/"))
          .importPackages("io.shardline");

  private static final String[] MODEL =
      topics("failure", "layout", "row", "metadata", "upkeep", "avro");
  private static final String[] SINKS =
      topics("storage", "s3", "store", "parquet", "maintenance", "flink");
  private static final String[] JOB =
      topics("formats", "inputs", "kafka", "pipeline", "ingest", "launch");
  private static final String[] SQL =
      topics("plan", "read", "listing", "advice", "connector", "catalog", "replay", "api");
  private static final String[] CONSOLE = topics("cli", "output", "http", "demo");
  private static final String FLINK = "org.apache.flink..";

  @Test
  void everyPackageIsInAModuleThatDependsOnlyOnEarlierOnes() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("state-schema")
        .definedBy(MODEL)
        .layer("sinks")
        .definedBy(SINKS)
        .layer("job")
        .definedBy(JOB)
        .layer("sql")
        .definedBy(SQL)
        .layer("console")
        .definedBy(CONSOLE)
        .whereLayer("sinks")
        .mayOnlyBeAccessedByLayers("job", "sql", "console")
        .whereLayer("job")
        .mayOnlyBeAccessedByLayers("sql", "console")
        .whereLayer("sql")
        .mayOnlyBeAccessedByLayers("console")
        .whereLayer("console")
        .mayNotBeAccessedByAnyLayer()
        .check(PRODUCT);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("io.shardline.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theModelKnowsNoFlink() {
    assertIndependent(MODEL, FLINK);
  }

  @Test
  void theModelTouchesNoFiles() {
    noClasses()
        .that()
        .resideInAnyPackage(MODEL)
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.nio\\.(file|channels)\\..*|java\\.io\\.(RandomAccess)?File.*")
        .check(PRODUCT);
  }

  @Test
  void theModelReadsNoClock() {
    noClasses()
        .that()
        .resideInAnyPackage(MODEL)
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.time\\.(Clock|InstantSource)|java\\.util\\.(Date|Calendar)")
        .orShould()
        .callMethodWhere(target(nameMatching("now|currentTimeMillis|nanoTime")))
        .check(PRODUCT);
  }

  @Test
  void storingPlanningAndReadingAreFreeOfFlink() {
    assertIndependent(
        topics("storage", "s3", "store", "parquet", "maintenance", "plan", "read"), FLINK);
  }

  @Test
  void theJavaApiKnowsNoSqlAndOnlyItsSinkKnowsFlink() {
    assertIndependent(topics("api"), "org.apache.flink.table..");
    noClasses()
        .that()
        .resideInAnyPackage(topics("api"))
        .and()
        .haveNameNotMatching(".*(Sink|Operator).*")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(FLINK)
        .check(PRODUCT);
  }

  @Test
  void writingKnowsNoSql() {
    assertIndependent(SINKS, "org.apache.flink.table..");
    assertIndependent(JOB, "org.apache.flink.table..");
  }

  @Test
  void generatedAvroClassesStayInTheirPackage() {
    classes()
        .that()
        .areAnnotatedWith("org.apache.avro.specific.AvroGenerated")
        .should()
        .resideInAnyPackage(topics("avro"))
        .andShould()
        .onlyHaveDependentClassesThat()
        .resideInAnyPackage(topics("avro"))
        .check(PRODUCT);
  }

  private static void assertIndependent(String[] packages, String forbidden) {
    noClasses()
        .that()
        .resideInAnyPackage(packages)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(forbidden)
        .check(PRODUCT);
  }

  private static String[] topics(String... names) {
    return Arrays.stream(names).map(name -> "io.shardline." + name + "..").toArray(String[]::new);
  }
}
