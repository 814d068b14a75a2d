import java.io.*;
import java.util.*;

/** Has what most small programs do, so that javac loads the classes that it needs for them. It is never run. */
class Sample implements Comparable<Sample> {
    enum Kind { SMALL, LARGE }

    private final long size = 0;

    @Override
    public int compareTo(Sample other) {
        return Long.compare(size, other.size);
    }

    public static void main(String[] args) throws IOException {
        Map<String, List<Integer>> numbers = new HashMap<>();
        try (Scanner in = new Scanner(new BufferedReader(new InputStreamReader(System.in)))) {
            while (in.hasNext()) {
                numbers.computeIfAbsent(in.next(), name -> new ArrayList<>()).add(in.nextInt());
            }
        } catch (InputMismatchException e) {
            return;
        }
        for (String name : numbers.keySet()) {
            int[] sorted = numbers.get(name).stream().mapToInt(Integer::intValue).sorted().toArray();
            switch (sorted.length > 1 ? Kind.LARGE : Kind.SMALL) {
                case SMALL:
                    System.out.println(name + ": " + sorted[0]);
                    break;
                default:
                    System.out.printf("%s: %.2f%n", name, (double) sorted[1]);
            }
        }
    }
}
