package dev.assay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.assay.ledger.Ledger;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> ROWS =
      List.of(
          "cli",
          "ui",
          "command",
          "routing team bench",
          "session",
          "agent bundle",
          "tool signal",
          "gate context",
          "workspace model syntax",
          "projection exec",
          "ledger config",
          "verify");
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.assay");

  private static String feature(JavaClass type) {
    return type.getPackageName().split("\\.", -1)[2];
  }

  private static int row(JavaClass type) {
    return IntStream.range(0, ROWS.size())
        .filter(row -> List.of(ROWS.get(row).split(" ", -1)).contains(feature(type)))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aPackageImportsOnlyFromRowsBelowItsOwn() {
    assertThat(
            CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith("dev.assay.")))
        .isNotEmpty()
        .allMatch(use ->
            feature(use.getOriginClass()).equals(feature(use.getTargetClass()))
                || row(use.getOriginClass()) < row(use.getTargetClass()));
  }

  @Test
  void onlyTheScreenKnowsLanterna() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.assay.ui.screen")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.googlecode.lanterna..")
        .check(CLASSES);
  }

  @Test
  void frontEndsAndProjectionsNeverTouchTheWriter() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.assay.ui..", "dev.assay.projection")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Ledger.class)
        .check(CLASSES);
  }

  @Test
  void theVerifierNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("dev.assay.verify")
        .and()
        .doNotHaveSimpleName("package-info")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.assay.verify", "java..")
        .check(CLASSES);
  }

  @Test
  void noStaticFieldCanBeReassigned() {
    fields().that().areStatic().should().beFinal().check(CLASSES);
  }
}
