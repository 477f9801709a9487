// Tests SCRATCH [CORPUS]: runs every public static method of the classes below.
using System.Reflection;
using Thaw.Tests;

Folders.Scratch = args[0];
Folders.Corpus = args.ElementAtOrDefault(1) ?? "";
List<Type> suites = [typeof(M2Tests), typeof(GameTests)];
if (Directory.Exists(Folders.Corpus))
{
    suites.Add(typeof(CorpusTests));
}
else
{
    Console.WriteLine("CorpusTests: skipped, as there is no corpus");
}

int failures = 0;
foreach (MethodInfo test in suites.SelectMany(suite => suite.GetMethods(BindingFlags.Public | BindingFlags.Static)))
{
    try
    {
        test.CreateDelegate<Action>()();
        Console.WriteLine($"ok {test.Name}");
    }
    catch (Exception failure)
    {
        Console.WriteLine($"FAILED {test.Name}: {failure}");
        failures++;
    }
}
return failures == 0 ? 0 : 1;
