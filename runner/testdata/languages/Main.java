import java.io.*;
import java.util.*;

public class Main {
    static final int MIB = 1 << 20;
    static byte[][] kept = new byte[1000][];

    static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }

    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(args.length > 1 ? new FileInputStream(args[0]) : System.in);
        String word = in.next();
        int n = in.nextInt();
        if (word.equals("deep")) n = deep(n);
        if (word.equals("block")) kept[0] = new byte[n * MIB];
        if (word.equals("crash")) throw new IllegalStateException();
        for (int i = 0; i < n && word.equals("hoard"); i++) kept[i] = new byte[MIB];
        for (int i = 0; i < n && word.equals("litter"); i++) kept[i % 64] = new byte[MIB];
        (args.length > 1 ? new PrintStream(args[1]) : System.out).println(n);
    }
}
