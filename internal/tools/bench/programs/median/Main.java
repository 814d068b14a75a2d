import java.util.Arrays;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] numbers = new int[in.nextInt()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Math.min(in.nextInt(), 1000000);
        }
        Arrays.sort(numbers);
        System.out.println(numbers[numbers.length / 2]);
    }
}
