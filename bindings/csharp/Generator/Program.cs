// Generator LIBRARY OUT: writes a C# type for each record in the library's M2 field tables.
using System.Runtime.InteropServices;
using Thaw.Generator;

nint library = NativeLibrary.Load(args[0]);
NativeLibrary.SetDllImportResolver(typeof(Schema).Assembly, (_, _, _) => library);
File.WriteAllText(args[1], Source.Of(new Schema()));
