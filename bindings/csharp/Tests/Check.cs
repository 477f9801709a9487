using System.Runtime.CompilerServices;

namespace Thaw.Tests;

internal static class Folders
{
    public static string Scratch { get; set; } = "";

    public static string Corpus { get; set; } = "";

    public static string Fresh(string name) => Directory.CreateDirectory(Path.Join(Scratch, name)).FullName;
}

internal static class Check
{
    public static void True(bool claim, [CallerArgumentExpression(nameof(claim))] string text = "")
    {
        if (!claim)
        {
            throw new InvalidOperationException(text);
        }
    }

    public static void Equal<T>(T expected, T actual, [CallerArgumentExpression(nameof(actual))] string text = "") =>
        True(EqualityComparer<T>.Default.Equals(expected, actual), $"{text} is {actual}, not {expected}");

    public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> actual, [CallerArgumentExpression(nameof(actual))] string text = "") =>
        Equal(string.Join(", ", expected), string.Join(", ", actual), text);

    public static T Throws<T>(Action action, [CallerArgumentExpression(nameof(action))] string text = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T expected)
        {
            return expected;
        }
        throw new InvalidOperationException($"{text} threw no {typeof(T).Name}");
    }

    public static void CollectGarbage()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}
