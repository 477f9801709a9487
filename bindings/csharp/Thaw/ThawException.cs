namespace Thaw;

/// <summary>Why a call failed.</summary>
public enum ErrorCode
{
    /// <summary>There is no such file, member or id.</summary>
    NotFound = 1,
    /// <summary>The system refused a read or a write.</summary>
    IO,
    /// <summary>The input is not what it should be.</summary>
    Format,
    /// <summary>The input ends too early.</summary>
    Truncated,
    /// <summary>The input is valid, but what it asks for is not implemented.</summary>
    Unsupported,
    /// <summary>It is past one of the documented limits.</summary>
    Limit,
    /// <summary>Memory ran out.</summary>
    Memory,
    /// <summary>The caller made a mistake.</summary>
    Argument,
}

/// <summary>A failure that the library reports. Its message starts with the place.</summary>
public sealed class ThawException : Exception
{
    internal ThawException(string message) : base(message) { }

    /// <summary>The kind of failure.</summary>
    public ErrorCode Code { get; internal init; }

    /// <summary>The file at fault, if there is one.</summary>
    public string? File { get; internal init; }

    /// <summary>The line in a text, from 1.</summary>
    public int? Line { get; internal init; }

    /// <summary>The offset in a binary file, in bytes.</summary>
    public long? Offset { get; internal init; }
}
