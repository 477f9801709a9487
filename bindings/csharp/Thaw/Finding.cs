namespace Thaw;

/// <summary>How much a finding matters.</summary>
public enum Severity
{
    /// <summary>Worth knowing.</summary>
    Note,
    /// <summary>Probably a mistake.</summary>
    Warning,
    /// <summary>Certainly a mistake.</summary>
    Error,
}

/// <summary>Something wrong with an input that did not stop the work.</summary>
/// <param name="Severity">How much it matters.</param>
/// <param name="Code">A stable name, such as "bad-index".</param>
/// <param name="Message">What is wrong.</param>
/// <param name="File">The file at fault, if there is one.</param>
/// <param name="Line">The line in a text, from 1.</param>
/// <param name="Offset">The offset in a binary file, in bytes.</param>
public sealed record Finding(Severity Severity, string Code, string Message, string? File, int? Line, long? Offset);
