package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Read access to the files of one git tree. Safe for any thread. */
public final class Tree {
  private final Git git;
  private final String id;
  private @Nullable NavigableSet<String> paths;

  Tree(Git git, String id) {
    this.git = git;
    this.id = id;
  }

  public String id() {
    return id;
  }

  public synchronized NavigableSet<String> paths() throws IOException {
    if (paths == null) {
      paths =
          Collections.unmodifiableNavigableSet(
              new TreeSet<>(git.items("ls-tree", "-r", "-z", "--full-tree", "--name-only", id)));
    }
    return paths;
  }

  /** Git's mode of each file. */
  Map<String, String> modes() throws IOException {
    return git.items("ls-tree", "-r", "-z", "--full-tree", id).stream()
        .collect(
            toMap(
                entry -> entry.substring(entry.indexOf('\t') + 1),
                entry -> entry.substring(0, entry.indexOf(' '))));
  }

  /** The content of those of the files that it has, read by one process. */
  public Map<String, byte[]> read(Collection<String> wanted) throws IOException {
    List<String> asked = wanted.stream().filter(path -> !path.contains("\n")).toList();
    Map<String, byte[]> contents = new LinkedHashMap<>();
    if (asked.isEmpty()) {
      return contents;
    }
    ByteArrayInputStream answers =
        new ByteArrayInputStream(
            git.run(
                asked.stream()
                    .map(path -> id + ":" + path + "\n")
                    .collect(joining())
                    .getBytes(UTF_8),
                List.of("cat-file", "--batch=%(objectsize)")));
    for (String path : asked) {
      StringBuilder size = new StringBuilder();
      for (int next; (next = answers.read()) != '\n' && next >= 0; ) {
        size.append((char) next);
      }
      if (size.chars().allMatch(Character::isDigit)) {
        contents.put(path, answers.readNBytes(Integer.parseInt(size.toString())));
        answers.skipNBytes(1);
      }
    }
    return contents;
  }

  /** The text files that hold any of these as a whole word. */
  public List<String> mentioning(Collection<String> words) throws IOException {
    return grep("-l", words).map(item -> item.substring(id.length() + 1)).toList();
  }

  /** The same files, by the word, from one search. */
  public Map<String, Set<String>> mentions(Collection<String> words) throws IOException {
    Map<String, Set<String>> files = new HashMap<>();
    String path = "";
    // Each match is a path, a NUL, the word and a line feed.
    for (String item : grep("-o", words).toList()) {
      String[] parts = path.isEmpty() ? new String[] {"", item} : item.split("\n", 2);
      if (!path.isEmpty()) {
        files.computeIfAbsent(parts[0], _ -> new HashSet<>()).add(path.substring(id.length() + 1));
      }
      path = parts.length == 2 ? parts[1] : "";
    }
    return files;
  }

  private Stream<String> grep(String form, Collection<String> words) throws IOException {
    if (words.isEmpty()) {
      return Stream.of();
    }
    List<String> arguments =
        new ArrayList<>(List.of("grep", form, "-z", "-I", "-w", "-F", "--no-color"));
    words.forEach(word -> arguments.addAll(List.of("-e", word)));
    arguments.add(id);
    return git.ask(arguments.toArray(String[]::new)).stream()
        .flatMap(found -> Arrays.stream(found.split("\0", -1)))
        .filter(item -> !item.isEmpty());
  }
}
