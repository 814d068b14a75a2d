import java.io.*;
import java.math.*;
import java.util.*;

/** Uses what javac and most small programs do, so that the JVM lists those classes. */
class Warm {
    public static void main(String[] args) throws Exception {
        Scanner scanner = new Scanner(new ByteArrayInputStream("1 2 3.5 word\nline\n".getBytes()));
        List<Long> numbers = new ArrayList<>(List.of((long) scanner.nextInt(), scanner.nextLong()));
        double real = scanner.nextDouble();
        String text = scanner.next() + " " + scanner.nextLine() + scanner.hasNextInt() + numbers.size();
        numbers.sort(Comparator.comparing(number -> -number));
        BufferedReader reader = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(text.getBytes())));
        Deque<String> words = new ArrayDeque<>(Arrays.asList(reader.readLine().trim().split("\\s+")));
        int[] lengths = words.stream().mapToInt(String::length).toArray();
        Arrays.sort(lengths);
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.printf("%d %.2f %s%n", lengths[0], real, new StringTokenizer(text).nextToken());
        out.println(new TreeSet<>(words) + " " + new PriorityQueue<>(new LinkedList<>(numbers)) + BigInteger.TEN.pow(20));
        out.flush();
        if (args.length > 0) {
            System.exit(com.sun.tools.javac.Main.compile(args));
        }
    }
}
