using System;
using System.IO;

class Program {
    const int MiB = 1 << 20;
    static byte[][] kept = new byte[1000][];

    static int Deep(int n) { return n == 0 ? 0 : Deep(n - 1) + 1; }

    static byte[] Fill(int size) {
        var block = new byte[size];
        for (int i = 0; i < size; i += 512) block[i] = 1;
        return block;
    }

    static void Main(string[] args) {
        TextReader input = args.Length > 1 ? new StreamReader(args[0]) : Console.In;
        string word = input.ReadLine();
        int n = int.Parse(input.ReadLine());
        if (word == "deep") n = Deep(n);
        if (word == "block") kept[0] = Fill(n * MiB);
        if (word == "crash") throw new InvalidOperationException();
        for (int i = 0; i < n && word == "hoard"; i++) kept[i] = Fill(MiB);
        for (int i = 0; i < n && word == "litter"; i++) kept[i % 64] = Fill(MiB);
        if (args.Length > 1) File.WriteAllText(args[1], n + "\n");
        else Console.WriteLine(n);
    }
}
